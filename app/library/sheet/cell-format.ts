import { addLocale, format, getLocale, isDateFormat } from 'numfmt';
import { regionOf } from '../../values/region.ts';
import type { Region } from '../../values/region.ts';
import { EXACT_DIGITS, numberText, plainNumber } from './number-text.ts';
import type { Writer } from './number-text.ts';
import { regionFor } from './reading.ts';
import type { Reading } from './reading.ts';

const GENERAL = 'General';
const DAYS_FROM_1900_TO_1904 = 1462;
const SHORT_DATE = 14;
const DATE_AND_TIME = 22;
const UNSHOWABLE = '######';

/** ECMA-376 part 1, 18.8.30. A workbook names these by number alone. The dates that follow the region are added below. */
const BUILT_IN: Readonly<Record<number, string>> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  37: '#,##0 ;(#,##0)',
  38: '#,##0 ;(#,##0)',
  39: '#,##0.00;(#,##0.00)',
  40: '#,##0.00;(#,##0.00)',
  41: '#,##0;(#,##0);-',
  43: '#,##0.00;(#,##0.00);-',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  48: '##0.0E+0',
};

/** East Asian and Thai. Which are dates and which are times depends on a language that the file does not name. */
const isRegionalDate = (id: number) => (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);

export class UnshowableCell extends Error {}

export interface CellText {
  readonly text: string;
  /** As the cell's format alone shows it, in the locale's language. */
  readonly shown: string;
  /** Whether the format rounds it or hides its sign. */
  readonly restored?: boolean;
}

const datePattern = ({ dateFormat }: Region) => dateFormat.replace(/[^dmy]+/g, '"$&"');

const withoutLiterals = (pattern: string) => pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '');

/** Only a whole day is written another way: `mmm-yy` names a month. */
const showsDay = (pattern: string) => /d/i.test(withoutLiterals(pattern));

/** Excel shows a bare slash in a date as the region's separator, unless the format names a language. */
function withDateSeparator(pattern: string, { dateFormat }: Region): string {
  const separator = /[./-]/.exec(dateFormat)?.[0];
  if (!separator || /\[\$-/.test(pattern)) return pattern;
  return pattern.replace(/"[^"]*"|\\.|\bAM?\/PM?\b|\//gi, (part) => (part === '/' ? `\\${separator}` : part));
}

/** In Excel the language beside a currency, as in `[$€-407]`, leaves the separators alone. */
const withoutLanguage = (pattern: string) => pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, '"$1"');

const tags = new Map<string, string>();

/** numfmt takes separators only as a locale's, and lacks many regions. Each gets a language tag for private use. */
function registered({ locale, decimal, group }: Region): string {
  const key = [locale, decimal, group].join('|');
  const tag = tags.get(key) ?? `q${String.fromCharCode(97 + Math.floor(tags.size / 26), 97 + (tags.size % 26))}`;
  addLocale({ ...getLocale(locale), decimal, group }, tag);
  tags.set(key, tag);
  return tag;
}

/** Writes a workbook's numbers and dates as the user's region does. */
export class CellFormats {
  readonly region: Region;
  private readonly language: Region;
  private readonly writer: Writer;
  private readonly cache = new Map<string, CellText>();

  constructor(
    private readonly custom: ReadonlyMap<number, string>,
    private readonly from1904: boolean,
    private readonly reading: Reading,
  ) {
    this.region = regionFor(reading);
    this.language = regionOf(reading.locale);
    const own = registered(this.region);
    this.writer = { decimal: this.region.decimal, write: (pattern, value) => this.formatted(pattern, value, own) };
  }

  /** `stored` is the number as the file spells it. */
  show(stored: string, formatId: number): CellText {
    const pattern = this.patternOf(formatId, this.language);
    // In full, where a narrow column would show 4.5E+12: that is never what the analyst means to type.
    if ((pattern === GENERAL || pattern === '0') && !isRegionalDate(formatId) && /^-?\d+$/.test(stored))
      return { text: stored, shown: stored };
    const key = `${formatId} ${stored}`;
    let text = this.cache.get(key);
    if (text === undefined) this.cache.set(key, (text = this.textOf(Number(stored), formatId, pattern)));
    return text;
  }

  private patternOf(id: number, region: Region): string {
    const date = id === SHORT_DATE ? datePattern(region) : id === DATE_AND_TIME && `${datePattern(region)} h:mm`;
    const pattern = this.custom.get(id) ?? (date || BUILT_IN[id]) ?? GENERAL;
    return /^(@|general)$/i.test(pattern) ? GENERAL : pattern;
  }

  private textOf(value: number, id: number, pattern: string): CellText {
    if (!Number.isFinite(value)) throw new UnshowableCell('the cell holds no number that can be shown.');
    if (Math.abs(value) >= 10 ** EXACT_DIGITS) {
      throw new UnshowableCell(
        `the number has more than ${EXACT_DIGITS} digits, so the spreadsheet has rounded it. Format the column as text and enter it again.`,
      );
    }
    const { language, region, writer } = this;
    const inLanguage = this.formatted(pattern, value, getLocale(language.locale) ? language.locale : 'en');
    const shown = pattern === GENERAL && inLanguage.includes('E') ? plainNumber(value, language.decimal) : inLanguage;
    if (isRegionalDate(id) && !this.custom.has(id)) {
      const parts = [value >= 1 && datePattern(region), (value < 1 || value % 1 !== 0) && 'h:mm:ss'];
      return { shown, text: writer.write(parts.filter(Boolean).join(' '), value) };
    }
    if (pattern === GENERAL) return { shown, text: plainNumber(value, region.decimal) };
    if (isDateFormat(pattern)) return { shown, text: writer.write(this.dateFormatOf(id, pattern), value) };
    const numeric = withoutLanguage(pattern);
    const text = numberText(value, numeric, writer);
    return { shown, text, restored: text !== shown && text !== writer.write(numeric, value) };
  }

  /** A date format that a person chose holds for every date, and the region's only for those that follow it. */
  private dateFormatOf(id: number, pattern: string): string {
    if (this.reading.dateFormat === undefined || !showsDay(pattern))
      return withDateSeparator(this.patternOf(id, this.region), this.region);
    const time = /h+"?\\?:.*?(?=;|$)/i.exec(pattern)?.[0];
    return [datePattern(this.region), time].filter(Boolean).join(' ');
  }

  private formatted(pattern: string, value: number, locale: string): string {
    const isDate = /[dy]/i.test(withoutLiterals(pattern));
    const text = format(pattern, isDate && this.from1904 ? value + DAYS_FROM_1900_TO_1904 : value, {
      locale,
      throws: false,
      invalid: UNSHOWABLE,
      overflow: UNSHOWABLE,
      dateErrorNumber: false,
      nbsp: false,
    }).trim();
    if (text === UNSHOWABLE) throw new UnshowableCell(`the cell cannot be shown in its format, ${pattern}.`);
    return text;
  }
}
