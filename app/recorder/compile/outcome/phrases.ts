import { asksQuestion, saysNot, saysRefused } from '../../../values/wording.ts';

const anyOf = (words: string) =>
  new RegExp(`(?<!\\p{L})(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})(?!\\p{L})`, 'iu');

/** The program says that it changed something. */
export const RECORDED = anyOf(`
  saved submitted posted sent booked paid deleted created approved placed registered stored recorded filed published
  gespeichert gebucht gesendet gelöscht angelegt erstellt enregistrée?s? envoyée?s? supprimée?s? créée?s?`);

const SUCCEEDED = anyOf(`
  success\\p{L}* succeeded done complete completed finished thank thanks welcome confirmed accepted received updated added
  removed applied changed exported imported uploaded archived released rejected cancell?ed signed_in logged_in queued
  erfolgreich fertig danke abgeschlossen succès merci terminée?`);

const SUPPOSES = anyOf(`if will would may might should ensure sure unless before until wenn werden si sera`);

export const DECLINES = /^(?:cancel|no|close|back|abbrechen|nein|schließen|annuler|non|fermer)\b/i;

/** A longer sentence is an explanation. One that starts in lower case is the rest of one. */
const MAX_WORDS = { sentence: 24, rest: 5 };

export const tellsOutcome = (text: string): boolean => RECORDED.test(text) || SUCCEEDED.test(text);

/** "Claim rejected" is the success of a Reject button, so a word of success is no refusal here. */
export const refuses = (text: string): boolean => saysNot(text) || saysRefused(text.replace(SUCCEEDED, ''));

/** Whether a message says that something happened, and does not deny it, ask it or promise it. */
export function statesSuccess(message: string): boolean {
  const states = (sentence: string) =>
    tellsOutcome(sentence) &&
    !SUPPOSES.test(sentence.replace(/\bMay\b/, '')) &&
    !asksQuestion(sentence) &&
    sentence.split(' ').length <= (/^\p{Ll}/u.test(sentence) ? MAX_WORDS.rest : MAX_WORDS.sentence);
  return !refuses(message) && message.split(/(?<=\p{L}{3}[.!?]) (?=\p{Lu})/u).some(states);
}
