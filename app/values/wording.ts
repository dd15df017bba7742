/**
 * What a program's message seems to say. These lists only add caution: a word may make a message a refusal, and the
 * lack of one proves nothing, since the program may speak any language.
 */

const anyOf = (...lists: string[]) => new RegExp(`(?<!\\p{L})(?:${lists.join('|')})(?!\\p{L})`, 'iu');

/** These say that something went wrong, wherever they stand. */
const FAILS = anyOf(
  "errors?|invalid|failed|failure|rejected|refused|denied|declined|cannot|can't|could not|couldn't|unable",
  'not (?:be|been|saved|stored|valid|allowed|permitted|posted|accepted|sent|booked)',
  'nothing (?:was |has been )?(?:saved|stored|posted|booked)',
  'fehler|fehlgeschlagen|ungültig\\p{L}*|abgelehnt|nicht (?:gespeichert|gebucht|möglich|erlaubt)',
  'erreur|échec|invalide|refusée?|impossible',
);
/** These find fault with a value. They refuse in an answer, and are also the words of forms and lists. */
const FAULTS = anyOf(
  "unknown|incorrect|wrong|duplicate|already|does not exist|doesn't exist|no such",
  'not (?:a|an|found|available)|please (?:enter|select|choose|fill|correct)',
  'unbekannt\\p{L}*|bereits|nicht (?:gefunden|vorhanden)',
  'inconnue?|introuvable|déjà',
);
/** These are said as readily of a record that has been stored. */
const DEMANDS = anyOf('required|missing|must|exceeds?|exceeded|fehlt|erforderlich|muss|obligatoire');
const HELD_OVER = anyOf(
  'approv\\p{L}*|review\\p{L}*|pending|on hold|held|queued|parked|draft|forwarded',
  'freigabe|genehmig\\p{L}*|entwurf|vorerfasst|approbation|en attente|brouillon',
);
const SIDE_JOB = anyOf(
  'print\\p{L}*|e?mail|notif\\p{L}*|attachment|receipt|pdf|sync\\p{L}*|druck\\p{L}*|gedruckt|anhang|imprim\\p{L}*',
);
const AGAIN = anyOf(
  'again|retry|re-?send|re-?submit|repeat|once more|duplicate|already|erneut|wiederholen|noch ?(?:ein)?mal|bereits',
  'réessayer|à nouveau|renvoyer|déjà|reintentar|opnieuw',
);
export const STORING = anyOf(
  'sav(?:e|ed|ing)|stor(?:e|ed|ing)|post(?:ed|ing)?|book(?:ed|ing)?|recorded|submit(?:ted|ting)?|accepted',
  'gespeichert|speichern|gebucht|buchen|enregistr\\p{L}+',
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

const ASKS_TO_WAIT = /^\W*(?:loading|chargement)\W*$|please wait|one moment|wird geladen|bitte warten|patiente[rz]/i;

export const saysFailed = (text: string): boolean => FAILS.test(text.replace(NO_ERRORS, ''));

export const saysRefused = (text: string): boolean => saysFailed(text) || FAULTS.test(text) || DEMANDS.test(text);

export const faultsInput = (text: string): boolean => FAULTS.test(text);

/** The record waits somewhere, and so exists. */
export const saysHeldOver = (text: string): boolean => HELD_OVER.test(text);

/** What a program does once it has stored a record, and can fail at without undoing that. */
export const mentionsSideJob = (text: string): boolean =>
  SIDE_JOB.test(text) && !/\bis (?:required|invalid)/i.test(text);

const FINDS_NOTHING = anyOf(
  '(?:no|0) (?:matching |such )?(?:results?|records?|matches|entries|items|rows|data|hits)|nothing (?:was )?found|not found',
  'no \\p{L}+ (?:was |were )?(?:found|match\\p{L}*)|keine? (?:treffer|ergebnisse|einträge|daten)|nicht gefunden|aucun résultat|introuvable',
);

export const saysNothingFound = (text: string): boolean => FINDS_NOTHING.test(text);

export const saysAgain = (text: string): boolean => AGAIN.test(text);

export const saysNot = (text: string): boolean => NEGATES.test(text);

/** A word of success that is not denied, and does not speak of an earlier time. */
export function saysStored(text: string): boolean {
  const words = [...text.matchAll(new RegExp(STORED, 'giu'))];
  return words.some(({ index }) => !DENIED_OR_OLD.test(text.slice(0, index)));
}

export const saysBusy = (text: string): boolean => BUSY.test(text) || /ing\s?(?:…|\.{2,3})$/.test(text);

/** Stricter than `saysBusy`: "Processing" alone may be a status, and "Loading dock" a label. */
export const showsBusy = (text: string): boolean =>
  ASKS_TO_WAIT.test(text) || (BUSY.test(text) && /(?:…|\. ?\.|\d ?%)\s*$/.test(text));

/** It leaves open whether a commit went through, however much it sounds like a refusal. */
export const leavesOpen = (text: string): boolean => NO_ANSWER.test(text) || saysBusy(text) || saysStored(text);

export const asksQuestion = (text: string): boolean => /\p{L}.*[?？؟](?:\s|$)/u.test(text);
