export type DecimalMark = '.' | ',';

/** How the user writes numbers and dates, and so means what can be read two ways, such as `1,234` and `01/02/2027`. */
export interface Region {
  /** It names the months. */
  readonly locale: string;
  readonly decimal: DecimalMark;
  readonly group: string;
  /** The short date in a spreadsheet's letters, such as `dd.mm.yyyy`. */
  readonly dateFormat: string;
  readonly monthFirst: boolean;
}

/** What a system, or a person, has set apart from the locale. */
export interface RegionChanges {
  readonly decimal?: string;
  readonly group?: string;
  readonly dateFormat?: string;
}

/** Where Intl does not know a language in a country, as `en-TR`, the country decides. */
function formatsOf(locale: string | undefined): string {
  const known = new Intl.DateTimeFormat(locale).resolvedOptions().locale.replace(/-u-.*/, '');
  const country = locale && new Intl.Locale(locale).region;
  return country && new Intl.Locale(known).region !== country
    ? new Intl.Locale(`und-${country}`).maximize().baseName
    : known;
}

function shortDateOf(locale: string): string {
  const padded = !/^en(-US)?$/.test(locale);
  const letters: Readonly<Record<string, string>> = {
    year: 'yyyy',
    month: padded ? 'mm' : 'm',
    day: padded ? 'dd' : 'd',
  };
  return new Intl.DateTimeFormat(locale, { calendar: 'gregory' })
    .formatToParts(0)
    .map(({ type, value }) => letters[type] ?? value.replace(/\p{Cf}/gu, ''))
    .join('');
}

export function changedRegion(region: Region, changes: RegionChanges): Region {
  const decimal = changes.decimal === '.' || changes.decimal === ',' ? changes.decimal : region.decimal;
  // As a keyboard has them.
  const group = (changes.group ?? region.group).replace(/\s/g, ' ').replace('’', "'");
  const dateFormat = changes.dateFormat?.toLowerCase() ?? region.dateFormat;
  return {
    locale: region.locale,
    decimal,
    group: group !== decimal ? group : decimal === '.' ? ',' : '.',
    dateFormat,
    monthFirst: dateFormat.indexOf('m') < dateFormat.indexOf('d'),
  };
}

/** Throws a RangeError for what is no locale. */
export function regionOf(locale?: string): Region {
  const formats = formatsOf(locale);
  const parts = new Intl.NumberFormat(formats, { numberingSystem: 'latn' }).formatToParts(1_234_567.5);
  const [decimal, group] = ['decimal', 'group'].map((mark) => parts.find(({ type }) => type === mark)?.value);
  return changedRegion(
    { locale: locale ?? formats, decimal: '.', group: ',', dateFormat: '', monthFirst: false },
    { decimal, group, dateFormat: shortDateOf(formats) },
  );
}

type Reading = { readonly decimal: string; readonly monthFirst: boolean };

/** Whether `1,234` and `01/02/2027` mean the same in both. */
export const readsAlike = (a: Reading, b: Reading): boolean => a.decimal === b.decimal && a.monthFirst === b.monthFirst;

export function isLocale(locale: string): boolean {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(locale).length > 0;
  } catch {
    // It is not even spelt like one.
    return false;
  }
}

let own: Region | undefined;
let override = (): Region | undefined => undefined;

/** Intl follows the display language, so each entry point sets the system's regional format as it starts. */
export const userRegion = (): Region => override() ?? (own ??= regionOf());

/** For the player, in whose runs the flow's locale stands in for the user's. */
export function overrideRegion(source: typeof override): void {
  override = source;
}

export function setUserRegion(region: Region): void {
  own = region;
}
