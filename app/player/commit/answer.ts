import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre } from '../../desktop/spans.ts';
import { endsInEllipsis } from '../../values/reading.ts';
import { wordsOf } from '../../values/text.ts';
import {
  asksQuestion,
  leavesOpen,
  saysFailed,
  saysNot,
  saysRefused,
  saysStored,
  showsBusy,
} from '../../values/wording.ts';
import { NO_FORM, provesRejection } from './rejection.ts';
import type { Form } from './rejection.ts';
import type { OwnWords, Said } from './said.ts';

/** More than this is a new page, whose words are not all about the commit. */
const MAX_ANSWER_MESSAGES = 4;
/** "Reject" answers with "rejected", and "Ablehnen" with "abgelehnt". */
const STEM_LENGTH = 4;

export interface Answer {
  /** Only `rejection` means surely not stored. `doubt` and `question` leave it open, and `busy` is no answer yet. */
  readonly kind: 'rejection' | 'doubt' | 'question' | 'busy';
  readonly text: string;
}

function withoutTyped(text: string, { typed, step }: OwnWords): string {
  const rest = typed.filter((value) => value.length > 2).reduce((left, value) => left.replaceAll(value, ' '), text);
  const stems = wordsOf(/"([^"]*)"/.exec(step)?.[1] ?? step)
    .filter((word) => word.length >= STEM_LENGTH)
    .map((word) => word.slice(0, STEM_LENGTH + 1).replace(/^(?:ab|ver)(?=.{3})/, ''));
  const namesAction = (word: string) =>
    saysRefused(word) && stems.some((stem) => wordsOf(word).join('').includes(stem));
  return rest.replace(/\p{L}+/gu, (word) => (namesAction(word) ? ' ' : word));
}

/** Each word that the check awaits is taken out once. */
function withoutExpected(text: string, { expected }: OwnWords): string {
  const left = wordsOf(expected);
  return text.replace(/\p{L}+/gu, (word) => {
    const at = left.indexOf(wordsOf(word).join(''));
    return at < 0
      ? word
      : left
          .splice(at, 1)
          .map(() => '·')
          .join('');
  });
}

const wordCount = (text: string) => text.match(/\p{L}{2,}/gu)?.length ?? 0;
/** In any language, a few words that trail off. */
const isBusy = ({ text }: Said) =>
  showsBusy(text) || (endsInEllipsis(text) && wordCount(text) <= 4 && !/\d/.test(text) && !saysStored(text));
const textOf = (messages: readonly Said[]) => messages.map(({ text }) => text).join(' ');

/** Those that may be about the commit. On a new page, a word such as "Failed" in a list or a heading is not. */
function telling(messages: readonly Said[], own: OwnWords): Said[] {
  const worded = messages.filter(({ text }) => /\p{L}{3}/u.test(withoutTyped(text, own)));
  if (worded.length <= MAX_ANSWER_MESSAGES) return worded;
  const standsOut = ({ text, isRed, inDialog }: Said) =>
    inDialog ||
    (wordCount(text) >= 3 && saysFailed(withoutTyped(text, own)) && (isRed || saysFailed(text.split(' ')[0] ?? '')));
  return worded.filter(standsOut);
}

/** What the messages say against a commit whose check is not met, or that has none. */
export function answerIn(messages: readonly Said[], own: OwnWords, form = NO_FORM): Answer | undefined {
  const said = telling(messages, own);
  const wordsIn = ({ text }: Said) => withoutTyped(text, own);
  const refusals = said.filter((message) => saysRefused(wordsIn(message)));
  const question = said.find((message) => asksQuestion(wordsIn(message)) && !saysStored(wordsIn(message)));
  if (question) return { kind: 'question', text: question.text };
  const alarms = said.filter(
    (message) =>
      refusals.includes(message) || (message.isRed && wordCount(wordsIn(message)) > 1 && !saysStored(wordsIn(message))),
  );
  const busy = said.find(isBusy);
  if (alarms.length === 0 || (busy && refusals.length === 0)) return busy && { kind: 'busy', text: busy.text };
  // A bare "Error" is a heading, and the message is whatever came with it.
  const text = textOf(
    alarms.every((message) => wordCount(message.text) === 1) ? said.slice(0, MAX_ANSWER_MESSAGES) : alarms,
  );
  // `failed` invites the analyst to send again, while `uncertain` makes them look first.
  const isOpen = refusals.length === 0 || said.some((message) => leavesOpen(wordsIn(message)));
  return { kind: !isOpen && provesRejection(said, refusals, own, form) ? 'rejection' : 'doubt', text };
}

/** What the rest of a message says against the words in it that the check found. */
function contradictionIn(message: Said, own: OwnWords, form: Form): Answer | undefined {
  const { text, isRed } = message;
  const rest = withoutExpected(withoutTyped(text, own), own);
  const sentence = rest.split(/(?<=[.!?])\s+/).find((part) => part.includes('·')) ?? rest;
  if (asksQuestion(sentence.replaceAll('·', 'x')) && !asksQuestion(own.expected.replaceAll('\n', ' ')))
    return { kind: 'question', text };
  const isDenied = saysNot(sentence.slice(0, sentence.lastIndexOf('·')));
  const refuses = isDenied && saysRefused(text) && !leavesOpen(withoutTyped(text, own));
  if (refuses && provesRejection([message], [message], own, form)) return { kind: 'rejection', text };
  if (saysNot(sentence) || saysRefused(rest) || (isRed && wordCount(rest) > 1)) return { kind: 'doubt', text };
  return showsBusy(rest) ? { kind: 'busy', text } : undefined;
}

/** What speaks against a check that is met. `evidence` is where it found its text, if it looked for any. */
export function objectionIn(
  messages: readonly Said[],
  evidence: readonly FrameBox[],
  own: OwnWords,
  form = NO_FORM,
): Answer | undefined {
  const holdsAwaited = ({ text }: Said) =>
    own.expected.split('\n').some(
      (part) =>
        part !== '' &&
        wordsOf(text)
          .join(' ')
          .includes(wordsOf(part).join(' ') || '\n'),
    );
  const holding = messages.filter((message) =>
    evidence.length === 0
      ? holdsAwaited(message)
      : evidence.some((found) => holdsCentre(message.box, found) || holdsCentre(found, message.box)),
  );
  const contradictions = holding.map((message) => contradictionIn(message, own, form));
  const [first] = contradictions;
  if (first && !contradictions.includes(undefined)) return first;
  const others = telling(messages, own).filter(
    (message) => !holding.includes(message) || contradictions[holding.indexOf(message)],
  );
  const isAwaited = (word: string) => saysRefused(word) && wordsOf(own.expected).includes(wordsOf(word).join(''));
  const conflict = others.find(({ text }) => {
    const rest = withoutTyped(text, own).replace(/\p{L}+/gu, (word) => (isAwaited(word) ? '·' : word));
    return saysFailed(rest) && (wordCount(text) > 1 || others.length === 1 || holding.length === 0);
  });
  if (conflict) return { kind: 'doubt', text: conflict.text };
  // A form that is emptied, or a dialog that closes, says nothing while the program is still at work.
  const busy = holding.length === 0 ? others.find(isBusy) : undefined;
  return busy && { kind: 'busy', text: busy.text };
}
