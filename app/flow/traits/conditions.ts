import type { Condition } from '../model.ts';
import type { PixelCondition } from '../sentence-model.ts';
import { quote } from '../sentences/cursor.ts';
import { meaningOf } from '../sentences/parse.ts';
import { printCondition } from '../sentences/print.ts';
import { textsAwaitedBy } from '../workflow/awaited-texts.ts';
import { describeCondition } from '../workflow/describe.ts';

/** It is judged on a look at the flow's window. The others are asked of the run's values, or through anchors. */
export const isAboutPixels = (condition: Condition): condition is PixelCondition =>
  condition.kind !== 'workflow' && condition.kind !== 'relates';

/** Each step of a workflow must expect something, and this is how it expects nothing. */
export const saysNothing = (condition: Condition): boolean =>
  condition.kind === 'workflow' && condition.condition.type === 'Always';

/** The messages that it waits for. */
export const messagesAwaitedBy = (condition: Condition): string[] =>
  condition.kind === 'workflow'
    ? textsAwaitedBy(condition.condition)
    : condition.kind === 'page-shows'
      ? [condition.text]
      : [];

export const conditionWords = (condition: Condition): string =>
  condition.kind === 'workflow' ? describeCondition(condition.condition) : printCondition(condition);

/** "page shows Saved" reads as: the window shows "Saved". */
export function conditionInWords(condition: Condition): string {
  const words = conditionWords(condition).replace(/^page /, 'the window ');
  const text = 'text' in condition && !words.includes(quote(condition.text)) ? condition.text : undefined;
  return text
    ? words.replace(/ (shows?|showing|contains) .*/, (rest) => rest.replace(` ${text}`, () => ` ${quote(text)}`))
    : words;
}

export const checkVerb = (sentence: string): string => (/^wait\s/i.test(sentence) ? 'Wait until' : 'Check that');

/** A step's sentence as it is shown. A check reads as an instruction. */
export function sentenceInWords(sentence: string): string {
  const meaning = meaningOf(sentence);
  if (meaning?.kind !== 'assert') return sentence;
  return `${checkVerb(sentence)} ${conditionInWords(meaning.check.condition)}`;
}
