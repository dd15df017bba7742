import type { Reading } from '../../app/library/sheet/reading.ts';
import { SelectField } from '../ui/controls/fields.tsx';
import type { Table } from './source.ts';

const ENCODINGS = [
  ['utf-8', 'Unicode (UTF-8)'],
  ['utf-16le', 'Unicode (UTF-16)'],
  ['windows-1252', 'Western European (1252)'],
  ['windows-1250', 'Central European (1250)'],
  ['windows-1257', 'Baltic (1257)'],
  ['windows-1251', 'Cyrillic (1251)'],
  ['windows-1253', 'Greek (1253)'],
  ['windows-1254', 'Turkish (1254)'],
  ['windows-1255', 'Hebrew (1255)'],
  ['windows-1256', 'Arabic (1256)'],
  ['windows-1258', 'Vietnamese (1258)'],
  ['windows-874', 'Thai (874)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['gb18030', 'Chinese, simplified (GB18030)'],
  ['big5', 'Chinese, traditional (Big5)'],
  ['cp949', 'Korean (949)'],
  ['iso-8859-2', 'Central European (ISO 8859-2)'],
  ['cp850', 'Western European (DOS 850)'],
  ['macintosh', 'Western European (Mac)'],
] as const;

const DATE_FORMATS = ['dd/mm/yyyy', 'dd.mm.yyyy', 'dd-mm-yyyy', 'm/d/yyyy', 'mm/dd/yyyy', 'yyyy-mm-dd', 'yyyy/mm/dd'];
const NUMBERS = { '.': '1234.50', ',': '1234,50' };

interface ReadingProps {
  readonly reading: Reading;
  /** Absent when the file cannot be read. */
  readonly readAs?: Table['readAs'];
  readonly isWorkbook: boolean;
  readonly onChange: (change: Reading) => void;
}

/** The first choice of each, which names what it comes to while it is the one in force. */
const unchosen = (words: string, chosen: string | undefined, found: string | undefined) =>
  ['', chosen === undefined && found ? `${words}: ${found}` : words] as const;

/** A text file's encoding, or how a workbook's numbers and dates are typed. */
export function ReadingOptions({ reading, readAs = {}, isWorkbook, onChange }: ReadingProps) {
  if (!isWorkbook)
    return (
      <SelectField
        label="Encoding"
        hint="Change it if letters such as é or ł look wrong."
        value={reading.encoding ?? ''}
        options={[unchosen('Found by itself', reading.encoding, readAs.encoding), ...ENCODINGS]}
        onChange={(encoding) => onChange({ encoding: encoding || undefined })}
      />
    );
  return (
    <>
      <SelectField
        label="Type numbers as"
        value={reading.decimal ?? ''}
        options={[
          unchosen('My region', reading.decimal, readAs.decimal && NUMBERS[readAs.decimal]),
          ['.', NUMBERS['.']],
          [',', NUMBERS[',']],
        ]}
        onChange={(decimal) => onChange({ decimal: decimal || undefined })}
      />
      <SelectField
        label="Type dates as"
        hint={reading.dateFormat === undefined && 'A date with a format of its own keeps it, unless you choose one.'}
        value={reading.dateFormat ?? ''}
        options={[
          unchosen('My region', reading.dateFormat, readAs.dateFormat),
          ...DATE_FORMATS.map((format) => [format, format] as const),
        ]}
        onChange={(dateFormat) => onChange({ dateFormat: dateFormat || undefined })}
      />
    </>
  );
}
