import { setLocale } from '../../../app/flow/edit/sections.ts';
import { Decimal, formatDate, formatNumber } from '../../../app/values/notation.ts';
import { regionOf } from '../../../app/values/region.ts';
import { SelectField } from '../../ui/controls/fields.tsx';
import { edit } from '../document.ts';

/** One for each common way of writing dates and numbers. A flow may name any other. */
const LOCALES = ['en-US', 'en-GB', 'en-CA', 'de-DE', 'de-CH', 'fr-FR', 'es-ES', 'nl-NL', 'sv-SE', 'pl-PL', 'ja-JP'];
const names = new Intl.DisplayNames('en', { type: 'language' });

function sampleOf(locale: string): string {
  const region = regionOf(locale);
  const amount = formatNumber(new Decimal('1234.5'), region, '#,##0.00');
  return `${formatDate(new Date(2030, 11, 31), region)} and ${amount}: ${names.of(locale)}`;
}

export function LocaleField({ locale }: { readonly locale?: string }) {
  const locales = [...new Set([...LOCALES, ...(locale ? [locale] : [])])];
  return (
    <SelectField
      label="The program writes dates and numbers as"
      options={[['', 'Not known'], ...locales.map((each) => [each, sampleOf(each)] as const)]}
      value={locale ?? ''}
      onChange={(chosen) => edit((text) => setLocale(text, chosen))}
    />
  );
}
