import { userRegion } from './region.ts';
import type { Region } from './region.ts';
import { foldedWord, oneLine } from './text.ts';

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt', 'pl', 'sv', 'da'];
const NUMERIC = /^(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})$/;
const YEAR_FIRST = /^(\d{4})([./-])(\d{1,2})\2(\d{1,2})$/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[ /-]?(\p{L}{3,})\.?,?[ /-]?(\d{4}|\d{2})$/u;
const NAME_THEN_DAY = /^(\p{L}{3,})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})$/u;
const TIME = /^(\d{1,2}):(\d{2})(?::(\d{2}))?(?: ?([ap])m)?$/i;
/** A year of two digits below this is in this century. */
const CENTURY_PIVOT = 70;

interface Written {
  /** The days that it may mean, as `2027-1-31`, with the user's own reading first. */
  readonly days: readonly string[];
  /** For day and month in figures before the year: the three numbers in their written order. */
  readonly figures?: string;
}

let monthNames: readonly (readonly string[])[] | undefined;

/** From 1, or 0 if no month begins so. */
export function monthNamed(name: string): number {
  monthNames ??= Array.from({ length: 12 }, (_, month) =>
    LANGUAGES.map((language) => foldedWord(new Date(2001, month, 15).toLocaleString(language, { month: 'long' }))),
  );
  const fitting = monthNames.flatMap((names, month) =>
    names.some((full) => full.startsWith(foldedWord(name))) ? [month + 1] : [],
  );
  return fitting.length === 1 ? (fitting[0] ?? 0) : 0;
}

function fullYear(year: string): number {
  return year.length > 2 ? Number(year) : Number(year) + (Number(year) < CENTURY_PIVOT ? 2000 : 1900);
}

function dayOf(year: string, month: number, day: number): string[] {
  const date = new Date(fullYear(year), month - 1, day, 12);
  return date.getMonth() === month - 1 && date.getDate() === day ? [`${fullYear(year)}-${month}-${day}`] : [];
}

function parseDate(text: string, region: Region): Written {
  const line = oneLine(text);
  const [, first, separator, second, year] = NUMERIC.exec(line) ?? [];
  if (year) {
    const [a, b] = [Number(first), Number(second)];
    const [dayFirst, monthFirst] = [dayOf(year, b, a), dayOf(year, a, b)];
    const days = region.monthFirst && separator !== '.' ? [...monthFirst, ...dayFirst] : [...dayFirst, ...monthFirst];
    return { days, figures: [a, b, fullYear(year)].join() };
  }
  const iso = YEAR_FIRST.exec(line);
  if (iso) return { days: dayOf(iso[1]!, Number(iso[3]), Number(iso[4])) };
  const named = DAY_THEN_NAME.exec(line);
  if (named) return { days: dayOf(named[3]!, monthNamed(named[2]!), Number(named[1])) };
  const american = NAME_THEN_DAY.exec(line);
  return { days: american ? dayOf(american[3]!, monthNamed(american[1]!), Number(american[2])) : [] };
}

/** The day that the user would take it for. */
export const dayIn = (text: string, region: Region): string | undefined => parseDate(text, region).days[0];

/** Every day that it may mean, as year, month and day, with the user's own reading first. */
export const daysIn = (text: string, region = userRegion()): number[][] =>
  [...new Set(parseDate(text, region).days)].map((day) => day.split('-').map(Number));

/** The local day, as `2027-01-31`. */
export const isoDay = (date = new Date()): string =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => String(part).padStart(2, '0')).join('-');

export const isDate = (text: string): boolean => parseDate(text, userRegion()).days.length > 0;

/** Whether `shown` is the date `wanted`, perhaps formatted another way. Day and month may not change places unseen. */
export function sameDate(wanted: string, shown: string, region = userRegion()): boolean {
  const [a, b] = [parseDate(wanted, region), parseDate(shown, region)];
  const [day] = a.days;
  if (day === undefined) return false;
  if (a.figures && b.figures && new Set(a.days).size > 1) return a.figures === b.figures;
  return b.days.includes(day);
}

export function secondsOf(text: string): number | undefined {
  const [, hours, minutes, seconds = '0', half] = TIME.exec(oneLine(text)) ?? [];
  if (!hours) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return (hour * 60 + Number(minutes)) * 60 + Number(seconds);
}

export function sameTime(wanted: string, shown: string): boolean {
  const seconds = secondsOf(wanted);
  return seconds !== undefined && seconds === secondsOf(shown);
}
