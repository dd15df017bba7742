import { escapeRegExp, wordsOf } from '../../values/text.ts';
import {
  faultsInput,
  mentionsSideJob,
  saysFailed,
  saysHeldOver,
  saysNot,
  saysRefused,
  STORING,
} from '../../values/wording.ts';
import type { OwnWords, Said } from './said.ts';

/** The form as the commit found it, and as the answer left it. */
export interface Form {
  /** All the text that the window showed before. */
  readonly text: string;
  /** The labels of the fields that the flow filled. */
  readonly labels: readonly string[];
  /** Its values are gone, as they are from a form that has been stored. */
  readonly isEmptied: boolean;
}

export const NO_FORM: Form = { text: '', labels: [], isEmptied: false };

const CLAUSE_END = /(?<=[.!?;:,])\s+|\s[-–—]\s/;
const STEM_LENGTH = 4;
/** Limits, error codes, dates and amounts are numbers that name no record. */
const PLAIN_NUMBERS =
  /\b(?:exceeds?|than|most|least|between|and|over|under|limit(?: of| is)?|max\w*|min\w*|error|code|fehler|als|erreur)\W+\S*\d\S*|\d+(?:[.,/:-]\d{1,2}(?!\d))+(?:[./-]\d{4})?|\d+(?:[.,]\d{3})+/giu;
/** `§` stands for a field that the flow filled, or for its value. */
const FAULTS_ITS_OWN =
  /§ (?:is |was |ist |est )?(?:invalid|unknown|required|ungultig|unbekannt|invalide|obligatoire|not (?:a|an|valid|found)|does(?: not|n t) exist|must|cannot be)\b|\b(?:invalid|unknown|no such|enter(?: a| an| the)?(?: valid)?) §/;

const stemsOf = (text: string) =>
  wordsOf(text)
    .filter((word) => word.length >= STEM_LENGTH && !saysRefused(word))
    .map((word) => word.slice(0, STEM_LENGTH + 1));

/** "Not saved", "Saving failed", or the same of the step's own verb. */
function deniesStoring(clause: string, { step, expected }: OwnWords): boolean {
  const ownVerbs = [wordsOf(/"([^"]*)"/.exec(step)?.[1] ?? '')[0], wordsOf(expected).at(-1)];
  const stems = ownVerbs.flatMap((verb = '') => (verb.length < STEM_LENGTH ? [] : verb.slice(0, STEM_LENGTH)));
  const words = clause.match(/[\p{L}']+/gu) ?? [];
  const stores = (word: string) => STORING.test(word) || stems.some((stem) => wordsOf(word)[0]?.startsWith(stem));
  const denies = (word: string) => saysNot(word) || saysFailed(word);
  const denial = words.findIndex(denies);
  if (denial < 0 || /already|bereits|déjà/i.test(clause)) return false;
  return words.slice(denial + 1).some(stores) || (STORING.test(words[denial - 1] ?? '') && saysFailed(clause));
}

/** A number that neither the flow nor the window had shown is most likely that of a new record. */
function namesNewRecord(text: string, { typed }: OwnWords, form: Form): boolean {
  const known = new Set([form.text, ...typed].join(' ').match(/\d+/g));
  return (text.replace(PLAIN_NUMBERS, ' ').match(/\d{3,}/g) ?? []).some((number) => !known.has(number));
}

function withOwnMarked(clause: string, { typed }: OwnWords, { labels }: Form): string {
  const names = [...typed, ...labels].map((name) => wordsOf(name).join(' ')).filter((name) => name.length > 2);
  const marks = (text: string, name: string) => text.replace(new RegExp(` ${escapeRegExp(name)}(?= )`, 'g'), ' §');
  return names.reduce(marks, ` ${wordsOf(clause).join(' ')} `);
}

/**
 * Whether an answer with words of refusal shows that nothing was stored. The words alone never do: a program that has
 * stored a record may go on to say that something is required, or that its printer failed. It takes a denial of
 * storing, a fault in what was entered, or an error while the form still stands as it was.
 */
export function provesRejection(said: readonly Said[], refusals: readonly Said[], own: OwnWords, form: Form): boolean {
  const clausesOf = ({ text }: Said) => text.split(CLAUSE_END);
  const all = said.flatMap(clausesOf);
  const shown = new Set(stemsOf(form.text));
  const marked = (clause: string) => withOwnMarked(clause, own, form);
  if (all.some((clause) => mentionsSideJob(marked(clause)))) return false;

  const denials = all.filter((clause) => deniesStoring(clause, own));
  const others = all.filter((clause) => !denials.includes(clause));
  if (denials.some((clause) => /\b(?:nothing|nichts|rien)\b/i.test(clause))) return true;
  if (others.some((clause) => namesNewRecord(clause, own, form) || saysHeldOver(marked(clause)))) return false;
  if (denials.length > 0) return true;

  // What a message reports before it objects, it has done.
  const reports = (clause: string) =>
    /[.!]$/.test(clause) || stemsOf(marked(clause)).filter((stem) => !shown.has(stem)).length > 1;
  const opensWithReport = (clauses: string[]) => clauses.slice(0, clauses.findIndex(saysRefused)).some(reports);
  if (refusals.map(clausesOf).some(opensWithReport)) return false;
  if (refusals.flatMap(clausesOf).some((clause) => FAULTS_ITS_OWN.test(marked(clause)))) return true;
  const isAboutForm = ({ text, isRed }: Said) =>
    isRed || saysFailed(text) || faultsInput(text) || stemsOf(text).some((stem) => shown.has(stem));
  return !form.isEmptied && refusals.some(isAboutForm);
}
