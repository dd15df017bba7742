import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays';
import type { Step } from '../../flow/model.ts';
import { printAction } from '../../flow/sentences/print.ts';
import { reference, TODAY } from '../../flow/template.ts';
import { counted } from '../../flow/words.ts';
import { daysIn } from '../../values/date.ts';
import { dayAt, formatDate } from '../../values/notation.ts';
import { readsAlike, regionOf, userRegion } from '../../values/region.ts';
import type { Typed } from '../compile/entry.ts';
import type { Flag } from '../recording.ts';

/** As long as the usual terms of payment. */
const NEAR_DAYS = 92;
const FORMATS = [
  'YYYY-MM-DD',
  'DD.MM.YYYY',
  'D.M.YYYY',
  'MM/DD/YYYY',
  'M/D/YYYY',
  'DD/MM/YYYY',
  'D/M/YYYY',
  'DD-MM-YYYY',
  'YYYY/MM/DD',
  'D MMM YYYY',
  'MMM D, YYYY',
];

/** The user's locale, unless their own settings read dates or numbers otherwise than it does. */
export function recordedLocale(): string | undefined {
  const { locale } = userRegion();
  return readsAlike(regionOf(locale), userRegion()) ? locale : undefined;
}

/** Offers to count a typed date from the day of the run, in the format that it was typed in. */
export function todayOffer(step: Step, typed: Typed | undefined, path: string, now = new Date()): Flag | undefined {
  if (!typed || typed.secret || step.kind !== 'act' || !('text' in step.action)) return undefined;
  const region = regionOf(userRegion().locale);
  const date = daysIn(typed.text)
    .map(dayAt)
    .find((day) => Math.abs(differenceInCalendarDays(day, now)) <= NEAR_DAYS);
  const formats = [region.dateFormat, ...FORMATS.flatMap((format) => [format, format.replace('YYYY', 'YY')])];
  const format = date && formats.find((each) => formatDate(date, region, each) === typed.text);
  if (!date || !format) return undefined;
  const days = differenceInCalendarDays(date, now);
  const sum = days === 0 ? TODAY : `${TODAY} ${days > 0 ? '+' : '-'} ${counted(Math.abs(days), 'day')}`;
  const text = reference(format === region.dateFormat && recordedLocale() ? sum : `${sum} as ${format}`);
  return {
    path,
    message: 'This date is asked for before each run.',
    fix: {
      kind: 'reword',
      label: `Use ${sum} instead`,
      sentence: printAction({ ...step.action, text }),
      keepsPicture: true,
    },
  };
}
