import { defined } from '../lint/defined.ts';
import { parseDuration } from '../duration.ts';
import type { SentenceAction, SentenceCondition } from '../sentence-model.ts';
import { excerpt } from '../suggest.ts';
import { readAction } from './actions.ts';
import { advise, CHECK_EXAMPLE, unsupported } from './advice.ts';
import type { Advice } from './advice.ts';
import { readAppAction, readAppCondition } from './built-in-apps.ts';
import type { BuiltInApp } from './built-in-apps.ts';
import { readCondition } from './conditions.ts';
import { Cursor, SentenceError } from './cursor.ts';

export const WAIT_TIMEOUT_MS = 60_000;
export const LONGEST_SENTENCE = 20_000;

export interface SentenceCheck {
  readonly condition: SentenceCondition;
  readonly timeoutMs?: number;
}

export type Sentence =
  | { readonly kind: 'act'; readonly action: SentenceAction }
  | { readonly kind: 'assert'; readonly check: SentenceCheck };

export type Parsed<T> = { readonly ok: true; readonly value: T } | ({ readonly ok: false } & Advice);

function readCheck(sentence: string, app: BuiltInApp | undefined): SentenceCheck | undefined {
  const within = /\swithin\s+(\d+\s*[a-z]+)\.?$/i.exec(sentence);
  const timeoutMs = within?.[1] === undefined ? undefined : parseDuration(within[1]);
  if (timeoutMs === 0) throw new SentenceError('"within" needs a time of more than 0.');
  const cursor = new Cursor(timeoutMs === undefined ? sentence : sentence.slice(0, within?.index));
  const waits = cursor.take('wait until') !== undefined;
  const condition = cursor.whole(() => readAppCondition(cursor, app)) ?? cursor.whole(readCondition);
  return condition && defined({ condition, timeoutMs: timeoutMs ?? (waits ? WAIT_TIMEOUT_MS : undefined) });
}

function readSentence(sentence: string, app: BuiltInApp | undefined): Sentence | undefined {
  const cursor = new Cursor(sentence);
  const action = cursor.whole(() => readAppAction(cursor, app)) ?? cursor.whole(readAction);
  if (action) return { kind: 'act', action };
  const check = readCheck(sentence, app);
  return check && { kind: 'assert', check };
}

/** What the sentence means, or undefined. Quicker than `parseSentence` on a wrong one, since it gives no advice. */
export function meaningOf(sentence: string, app?: BuiltInApp): Sentence | undefined {
  try {
    return sentence.length > LONGEST_SENTENCE ? undefined : readSentence(sentence.trim(), app);
  } catch (error) {
    if (error instanceof SentenceError) return undefined;
    throw error;
  }
}

/** Any step that is one sentence: an action, a `Wait until` or a check. */
export function parseSentence(written: string, app?: BuiltInApp): Parsed<Sentence> {
  const sentence = written.trim();
  if (sentence === '') return { ok: false, message: 'The sentence is empty.' };
  if (sentence.length > LONGEST_SENTENCE)
    return { ok: false, message: 'The sentence is longer than the limit of 20,000 characters.' };
  try {
    const value = readSentence(sentence, app);
    if (value) return { ok: true, value };
  } catch (error) {
    if (error instanceof SentenceError) return { ok: false, message: error.message };
    throw error;
  }
  const message = unsupported(sentence);
  return { ok: false, ...(message ? { message } : advise(sentence, (other) => meaningOf(other, app) !== undefined)) };
}

export function parseAction(sentence: string, app?: BuiltInApp): Parsed<SentenceAction> {
  const parsed = parseSentence(sentence, app);
  if (!parsed.ok) return parsed;
  if (parsed.value.kind === 'act') return { ok: true, value: parsed.value.action };
  return { ok: false, message: `An action is needed here, but this is a check: ${excerpt(sentence)}` };
}

export function parseCheck(sentence: string, app?: BuiltInApp): Parsed<SentenceCheck> {
  const parsed = parseSentence(sentence, app);
  if (parsed.ok && parsed.value.kind === 'assert') return { ok: true, value: parsed.value.check };
  if (!parsed.ok && !parsed.freeform) return parsed;
  return { ok: false, message: `Not a known check: ${excerpt(sentence)}. Write it like: ${CHECK_EXAMPLE}` };
}
