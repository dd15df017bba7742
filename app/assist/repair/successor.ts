import { isCommitLabel } from '../../flow/commits/button-words.ts';
import { hasDigit, wordsOf } from '../../values/text.ts';

/** Words for one thing, as business programs use them. Near neighbours, such as Save and Post, stay apart. */
const SYNONYMS = `
  customer client buyer kunde | supplier vendor lieferant fournisseur | quantity qty units pieces pcs menge anzahl quantite
  amount amt sum betrag montant | reference ref referenz | number no nr num nummer numero | description desc details
  comment remark note bemerkung | phone telephone tel telefon | mobile cell | email mail | surname lastname familyname
  firstname givenname forename | postcode zip zipcode postalcode | city town ort | company organisation organization firm
  employee staff | product item article artikel | shipping delivery shipment dispatch versand livraison | invoice bill
  account acct | department dept | address addr adresse | username userid loginname | password passcode kennwort
  submit send place absenden senden envoyer | save store speichern enregistrer | post book buchen | delete remove loschen
  open view show offnen ouvrir | edit modify change bearbeiten | search find lookup suchen | next continue proceed weiter
  back previous zuruck | clear reset | close dismiss schliessen | signin login logon | signout logout logoff
  refresh reload | settings preferences options | ok okay | wrap wrapping packaging`
  .trim()
  .split(/[|\n]/)
  .map((group) => group.trim().split(' '));

/** They add nothing to what a label names. */
const FILLERS = [
  'the',
  'a',
  'this',
  'your',
  'our',
  'please',
  'enter',
  'select',
  'choose',
  'required',
  'optional',
  'now',
];
const FIELD_FILLERS = ['method', 'mode', 'option'];
const BUTTON_FILLERS = ['form', 'record', 'entry', 'change', 'detail', 'field'];
const GRAVE =
  /\b(delete|remove|cancel|reject|decline|void|discard|erase|reverse|refund|clear|reset|not|don t|without|loschen|stornieren|supprimer|annuler)\b/g;

function senseOf(word: string): string {
  const singular = word.replace(/(?<=\p{L}{2}[^s])s$/u, '');
  return SYNONYMS.find((group) => group.includes(word) || group.includes(singular))?.[0] ?? singular;
}

export const isKnownWord = (label: string): boolean =>
  wordsOf(label).some((word) => SYNONYMS.some((group) => group.includes(word)));

export const identifiersIn = (text: string): string => wordsOf(text).filter(hasDigit).join(' ');

/** Whether the new label deletes, cancels or negates where the old one did not. */
export function turnsGrave(old: string, now: string): boolean {
  const graveIn = (label: string) => (wordsOf(label).join(' ').match(GRAVE) ?? []).map(senseOf);
  return graveIn(now).some((word) => !graveIn(old).includes(word));
}

export interface Setting {
  readonly isField: boolean;
  /** The window's title and the flow's name, whose words a label may take up: Submit becomes Submit order. */
  readonly subject: string;
  /** What the step types. It tells "Customer name" from "Customer number". */
  readonly value?: string;
}

/** Whether two labels plainly name the same thing. Spelling that is merely close never does: Meier is not Meyer. */
export function isSuccessor(old: string, now: string, { isField, subject, value }: Setting): boolean {
  const [before, after] = [wordsOf(old), wordsOf(now)];
  if (identifiersIn(old) !== identifiersIn(now) || turnsGrave(old, now)) return false;
  if (!isField && isCommitLabel(now) && !isCommitLabel(old)) return false;
  if (senseOf(before.join('')) === senseOf(after.join(''))) return true;
  const ofValue = value ? (hasDigit(value) ? ['number', 'id', 'code'] : ['name']) : [];
  const own = isField ? [...FIELD_FILLERS, ...ofValue] : BUTTON_FILLERS;
  // A field's label that gains a word of the subject may be another field: Date is not Order date, nor Invoice date.
  const empty = new Set([...FILLERS, ...own, ...(isField ? [] : wordsOf(subject))].map(senseOf));
  const isShortFor = (short: string, long: string) => now.includes('.') && short.length >= 3 && long.startsWith(short);
  const telling = (words: string[]) =>
    words.filter((word, index) => !empty.has(senseOf(word)) || (!isField && index === 0));
  const [ours, theirs] = [telling(before), telling(after)];
  return (
    ours.length > 0 &&
    ours.length === theirs.length &&
    ours.every((word, index) => senseOf(word) === senseOf(theirs[index]!) || isShortFor(theirs[index]!, word))
  );
}
