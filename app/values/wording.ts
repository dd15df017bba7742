/**
 * What a program's message seems to say. These lists only add caution: a word may make a message a refusal, and the
 * lack of one proves nothing, since the program may speak any language.
 */

const anyOf = (...lists: string[]) => new RegExp(`(?<!\\p{L})(?:${lists.join('|')})(?!\\p{L})`, 'iu');

const REFUSES = anyOf(
  "errors?|invalid|unknown|required|missing|failed|failure|rejected|refused|denied|declined|cannot|can't|could not",
  "couldn't|unable|must|incorrect|wrong|duplicate|already|does not exist|doesn't exist|no such|exceeds?|exceeded",
  'not (?:a|an|be|been|found|saved|stored|valid|allowed|permitted|posted|accepted|available|sent|booked)',
  'please (?:enter|select|choose|fill|correct)',
  'fehler|fehlt|fehlgeschlagen|ungültig\\p{L}*|unbekannt\\p{L}*|erforderlich|abgelehnt|muss|bereits',
  'nicht (?:gefunden|gespeichert|gebucht|möglich|vorhanden|erlaubt)',
  'erreur|échec|invalide|inconnue?|obligatoire|refusée?|introuvable|impossible|déjà',
);
const NO_ERRORS =
  /(?<![\p{L}\d])(?:(?:0|no|without) errors?|0 (?:failed|rejected)|(?:errors?|failed|rejected):? 0)(?![\p{L}\d])/giu;

const NEGATES = anyOf("not|never|cannot|\\p{L}+n't|nothing|unsaved|nicht|nichts|pas|aucune?");

const STORED = anyOf(
  'success\\p{L}*|saved|posted|booked|created|sent|submitted|recorded|stored|erfolgreich|gespeichert|gebucht|enregistrée?s?',
);
const DENIED_OR_OLD =
  /(?:not|n't|never|nothing|already|no \p{L}+|nicht|bereits|pas|déjà)(?: (?:be|been|was|were|yet|été|être))* $/iu;

const NO_ANSWER = anyOf(
  'time[d ]?\\s?out|connection|disconnected|network|no response|not responding|server error|unknown error|may have',
  'warning|verbindung|zeitüberschreitung|connexion',
);

const BUSY = anyOf(
  '(?:saving|sending|posting|submitting|loading|processing|working|searching|connecting|checking|validating|uploading)(?! failed)',
  'wait|in progress|one moment|wird (?:geladen|gespeichert|gebucht|verarbeitet)|warten|chargement|patientez|en cours',
);

export const saysRefused = (text: string): boolean => REFUSES.test(text.replace(NO_ERRORS, ''));

export const saysNot = (text: string): boolean => NEGATES.test(text);

/** A word of success that is not denied, and does not speak of an earlier time. */
export function saysStored(text: string): boolean {
  const words = [...text.matchAll(new RegExp(STORED, 'giu'))];
  return words.some(({ index }) => !DENIED_OR_OLD.test(text.slice(0, index)));
}

export const saysBusy = (text: string): boolean => BUSY.test(text) || /ing\s?(?:…|\.{2,3})$/.test(text);

/** It leaves open whether a commit went through, however much it sounds like a refusal. */
export const leavesOpen = (text: string): boolean => NO_ANSWER.test(text) || saysBusy(text) || saysStored(text);

export const asksQuestion = (text: string): boolean => /\p{L}.*[?？؟](?:\s|$)/u.test(text);
