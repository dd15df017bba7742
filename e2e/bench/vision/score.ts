import { contains, grow } from '../../../app/desktop/geometry.ts';
import { parseSentence } from '../../../app/flow/sentences/parse.ts';
import type { Located } from '../../../app/locate/place.ts';
import { locateSentence } from '../../../app/locate/sentence.ts';
import { checkedAt } from '../../../app/screen/inputs/toggle-state.ts';
import { textAt } from '../../../app/screen/inputs/value.ts';
import type { View } from '../../../app/screen/view.ts';
import { readScene } from '../../../app/sight/read-scene.ts';
import type { TextReader } from '../../../app/sight/text/reading.ts';
import { bitmapOf } from './sample.ts';
import type { Question, Sample } from './sample.ts';

export interface Answer {
  question: Question;
  located: Located;
  verdict: 'hit' | 'refused' | 'missed' | 'wrong';
  /** Set when the control's value, tick or greyed-out look was asked for: what was misjudged, or nothing. */
  misjudged?: string;
}

function verdictOf({ kind, right, twinned }: Question, located: Located): Answer['verdict'] {
  if (located.status === 'found') return right.some((box) => contains(grow(box, 1), located.point)) ? 'hit' : 'wrong';
  return kind === 'decoy' || (twinned && located.status === 'ambiguous') ? 'refused' : 'missed';
}

async function misjudgement({ checked, disabled, text }: Question, located: Located, view: View) {
  if (located.status !== 'found' || (checked ?? disabled ?? text) === undefined) return undefined;
  if (disabled !== undefined && disabled !== Boolean(located.disabled)) return `disabled: ${located.disabled}`;
  if (checked !== undefined && checked !== checkedAt(located, view)) return `checked: ${checkedAt(located, view)}`;
  const shown = text === undefined ? undefined : await textAt(located, view);
  return shown && shown.text !== text ? `text: "${shown.text}"${shown.sure ? '' : ' (unsure)'}, not "${text}"` : '';
}

export async function viewOf(sample: Sample, reader: TextReader, withTree: boolean): Promise<View> {
  const scene = await readScene(await bitmapOf(sample.png), reader);
  return { scene, origin: sample.origin, tree: withTree ? sample.tree : undefined };
}

export async function answer(sample: Sample, view: View): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const question of sample.questions) {
    const parsed = parseSentence(question.step);
    if (!parsed.ok) throw new Error(`${question.step}: ${parsed.message}`);

    const located = await locateSentence(parsed.value, view);

    const verdict = verdictOf(question, located);
    const misjudged = verdict === 'hit' ? await misjudgement(question, located, view) : undefined;
    answers.push({ question, located, verdict, misjudged });
  }
  return answers;
}

export function faultsOf(answers: readonly Answer[]): string[] {
  return answers.flatMap(({ question, located, verdict, misjudged }) => {
    if (misjudged) return [`state  ${question.step}: ${misjudged}`];
    if (verdict === 'wrong' && located.status === 'found') {
      return [`WRONG  ${question.step}: "${located.candidates[0]?.text}" at ${located.point.x},${located.point.y}`];
    }
    if (verdict !== 'missed' || located.status === 'found') return [];
    const losers = located.candidates.slice(0, 2).map(({ text, lost }) => `"${text}": ${lost}`);
    return [
      `${question.kind === 'icon' ? 'icon  ' : 'missed'} ${question.step}: ${located.status} ${losers.join(' ')}`,
    ];
  });
}
