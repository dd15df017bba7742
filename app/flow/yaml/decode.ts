import { decode, UNSURE_ENCODING } from '../text-encoding.ts';

export const MAX_FLOW_MEGABYTES = 32;

export type Decoded = { readonly text: string; readonly refusal?: string };

const SNIFFED = 4096;

function looksBinary(text: string): boolean {
  const controls = [...text.slice(0, SNIFFED)].filter(
    (character) => character < ' ' && !'\t\n\r\f'.includes(character),
  );
  return text.includes('\0') || controls.length > 2;
}

/** The text of a flow's file, or why it cannot be one. */
export function decodeFlow(source: string | Uint8Array): Decoded {
  if (source.length > MAX_FLOW_MEGABYTES * 2 ** 20)
    return { text: '', refusal: `The file is larger than the limit of ${MAX_FLOW_MEGABYTES} MB.` };
  const { text: decoded, sure } = typeof source === 'string' ? { text: source, sure: true } : decode(source);
  if (looksBinary(decoded)) {
    return { text: '', refusal: 'This is not a text file. A flow is YAML, saved as plain text.' };
  }
  if (!sure) return { text: '', refusal: UNSURE_ENCODING };
  const text = decoded.replace(/^\uFEFF+/, '');
  return /\S/.test(text) ? { text } : { text, refusal: 'The file is empty. A flow needs a name, a window and steps.' };
}
