import { analyse } from 'chardet';
import iconv from 'iconv-lite';

/** chardet makes some forty passes, so it is shown only the part where the encoding first matters. */
const SAMPLE_BYTES = 4096;
/** What chardet gives any valid UTF-8 that is not ASCII. It may give plain English more, as Latin-1. */
const VALID_UTF8 = 80;
/** The points of confidence by which the best guess must lead. With less, the file is refused. */
const LEAD = 8;

export const UNSURE_ENCODING = 'It is not clear which letters this file holds. Save it as UTF-8.';

export interface Decoding {
  readonly text: string;
  readonly encoding: string;
  /** Other encodings that are about as likely, and give another text. */
  readonly rivals: readonly string[];
  /** False with rivals, or with bytes that mean nothing in this encoding. */
  readonly sure: boolean;
}

export const isEncoding = (name: string): boolean => iconv.encodingExists(name);

function likelyEncodings(bytes: Uint8Array): string[] {
  const first = bytes.findIndex((byte) => byte > 0x7f);
  // A multiple of four, so as not to cut into a character of UTF-16 or UTF-32.
  const start = Math.max(0, (first & ~3) - SAMPLE_BYTES / 4);
  const guesses = analyse(bytes.subarray(start, start + (first < 0 ? SAMPLE_BYTES / 8 : SAMPLE_BYTES)));
  if (guesses.some(({ name, confidence }) => name === 'UTF-8' && confidence >= VALID_UTF8)) return ['UTF-8'];
  return (
    guesses
      .filter(({ confidence }) => confidence > Math.max(0, (guesses[0]?.confidence ?? 0) - LEAD))
      // chardet has one model for these two, which differ in letters such as ą.
      .flatMap(({ name }) => (name === 'ISO-8859-2' ? ['windows-1250', name] : [name]))
      .filter(isEncoding)
  );
}

function isValid(bytes: Uint8Array, encoding: string): boolean {
  try {
    iconv.decode(bytes, encoding, { fatal: true });
    return true;
  } catch {
    return false;
  }
}

/** In the encoding given, or else in the one that chardet finds likeliest. */
export function decode(bytes: Uint8Array, given?: string): Decoding {
  const [encoding = 'UTF-8', ...others] = given === undefined ? likelyEncodings(bytes) : [given];
  const text = iconv.decode(bytes, encoding);
  const rivals = others.filter((other) => iconv.decode(bytes, other) !== text);
  return {
    text: text.replace(/^\ufeff+/, ''),
    encoding,
    rivals,
    sure: rivals.length === 0 && isValid(bytes, encoding),
  };
}

export const decodeText = (bytes: Uint8Array): string => decode(bytes).text;
