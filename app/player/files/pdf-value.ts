import { hasDigit, oneLine } from '../../values/text.ts';
import type { ActionOf } from '../actions/pointing.ts';
import { blocked } from '../halt.ts';
import type { PdfText } from '../options.ts';
import type { Call } from '../run/run.ts';
import { filesOf, pathOf } from './paths.ts';

interface Candidate {
  readonly text: string;
  /** Lower is plainer. */
  readonly rank: number;
}

const isLevel = (a: PdfText, b: PdfText) => Math.abs(a.y - b.y) < a.size / 2;

function valuesAt(page: readonly PdfText[], own: PdfText, label: string): Candidate[] {
  const line = oneLine(own.text);
  if (!line.toLowerCase().startsWith(label.toLowerCase())) return [];
  const rest = line.slice(label.length);
  // "Total net" is another label than "Total".
  const [, colon, inline] = /^(?:\.?\s*(:)|\.?$|(?=\s+(?:[-#(\p{Sc}\d]|[A-Z]+[ -]?\d)))\s*(.*)$/u.exec(rest) ?? [];
  if (inline === undefined) return [];
  if (inline !== '') return [{ text: inline, rank: 0 }];
  const [right] = page.filter((other) => isLevel(own, other) && other.x > own.x).sort((a, b) => a.x - b.x);
  const isUnder = ({ x, y, width }: PdfText) =>
    y > own.y + own.size / 2 && y < own.y + 2.5 * own.size && x < own.x + own.width && x + width > own.x;
  const [below] = page.filter(isUnder).sort((a, b) => a.y - b.y);
  const [beside, under] = [right, below].map((text) => (text && !text.text.endsWith(':') ? text : undefined));
  if (beside && (colon || !under || hasDigit(beside.text) || (beside.font !== own.font && under.font === own.font)))
    return [{ text: beside.text, rank: 0 }];
  if (!under) return [];
  // In a line of headings, the text to the right is the next heading.
  const isHeading = !beside || hasDigit(under.text) || under.font !== own.font;
  return [under, ...(isHeading ? [] : [beside])].map(({ text }) => ({ text, rank: 1 }));
}

/** The different texts that this label may stand for: after it on its line, or else under it. */
export function valuesLabelled(pages: readonly (readonly PdfText[])[], label: string): string[] {
  const wanted = oneLine(label).replace(/\s*:$/, '');
  const all = pages.flatMap((page) => page.flatMap((text) => valuesAt(page, text, wanted)));
  const best = all.some(({ rank }) => rank === 0) ? 0 : 1;
  return [...new Set(all.filter(({ rank }) => rank === best).map(({ text }) => oneLine(text)))];
}

export async function rememberFromPdf(call: Call, action: ActionOf<'remember-pdf'>): Promise<void> {
  const [file, label] = [await pathOf(call, action.file), await call.run.values.sought(action.label)];
  const pages = await filesOf(call).readPdf(file);
  if (pages.every((page) => page.length === 0)) throw blocked('unclear', `${file} holds no text. It may be a scan.`);
  const [value, other] = valuesLabelled(pages, label);
  if (value === undefined) throw blocked('missing', `${file} has no value labelled "${label}".`);
  if (other !== undefined)
    throw blocked(
      'ambiguous',
      `In ${file}, "${label}" may be "${value}" or "${other}".`,
      'Name a label that appears only once.',
    );
  call.remember(action.name, value);
}
