import { wordsOf } from '../values/text.ts';
import { saysStored } from '../values/wording.ts';
import type { Action, ActStep, Check, Step } from './model.ts';
import type { KeyPress, Target } from './sentence-model.ts';
import { textsAwaitedBy } from './workflow/awaited-texts.ts';

const setOf = (words: string) => new Set(words.trim().split(/\s+/));

/** Words that make a commit wherever they stand in a label. Accents are left off. */
const COMMITS = setOf(`
  save submit resubmit send resend pay delete remove confirm approve reject apply ok okay yes publish commit execute
  finish finalize finalise authorize authorise overwrite erase void checkout
  speichern sichern absenden senden abschicken einreichen buchen verbuchen bezahlen zahlen loschen entfernen bestatigen
  genehmigen freigeben ablehnen ubernehmen anwenden ubermitteln uberweisen bestellen kaufen stornieren anlegen erstellen
  ausfuhren abschliessen fertigstellen hinzufugen aktualisieren ja
  enregistrer sauvegarder soumettre envoyer valider payer supprimer effacer confirmer approuver rejeter appliquer publier
  comptabiliser commander acheter reserver executer terminer creer ajouter oui
  guardar enviar pagar eliminar confirmar aceptar salva invia elimina conferma opslaan verzenden verwijderen`);

/** Words that are also nouns, and count only where a verb stands: "Book trip" but not "Address book". */
const COMMITS_AS_VERB = setOf(`
  post book order place purchase buy release transfer create add update accept complete process register issue refund
  reverse archive upload import sign file assign charge replace discard done print dispatch ship decline`);

/** Labels that start like a commit but only lead somewhere. */
const LEADS_ELSEWHERE =
  /^(file|order|(order|purchase order|transfer|issue|release|process|post|file) (no|number|id|type|date|code|list|history|details|status|name|entry|desk|form|lines?|notes?)|sign (in|on|out|off)|save as|speichern unter|enregistrer sous|print preview|ship to|don t save|do not save|nicht speichern)$/;
const CANCELS_SOMETHING = /^(cancel|annuler) ./;
const SEARCH_FIELD = /\b(search|find|filter|look ?up|suche|suchen|recherche|rechercher|filtre)\b/;

function nameOf(target: Target): string {
  if (target.kind === 'label') return target.label;
  return target.kind === 'id' ? target.id.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/^(btn|button|cmd)/i, '') : '';
}

/** Whether a button with these words probably changes the business system. */
export function isCommitLabel(label: string): boolean {
  const words = wordsOf(label.replace(/[&+]/g, ' and '));
  const phrase = words.join(' ');
  if (LEADS_ELSEWHERE.test(phrase)) return false;
  const standsAsVerb = (index: number) => index === 0 || ['and', 'then'].includes(words[index - 1] ?? '');
  return (
    CANCELS_SOMETHING.test(phrase) ||
    words.some((word, index) => COMMITS.has(word) || (COMMITS_AS_VERB.has(word) && standsAsVerb(index)))
  );
}

function searches(step: Step | undefined): boolean {
  return (
    step?.kind === 'act' &&
    step.action.kind === 'fill' &&
    SEARCH_FIELD.test(wordsOf(nameOf(step.action.target)).join(' '))
  );
}

function submits({ key, modifiers }: KeyPress, previous: Step | undefined): boolean {
  if (key === 'Enter') return !searches(previous) && !(modifiers.length === 1 && modifiers[0] === 'Shift');
  return key === 's' && modifiers.length === 1 && modifiers[0] !== 'Shift';
}

/** Whether the action commits when no step says otherwise. In doubt it does: a repeat costs more than a question. */
export function commitsByItself(action: Action, previous?: Step): boolean {
  if (action.kind === 'press') return submits(action, previous);
  if (action.kind === 'type') return /[\r\n]$/.test(action.text);
  if (action.kind !== 'click' || action.how === 'right') return false;
  const { target } = action;
  const takesInput = 'noun' in target && ['field', 'dropdown', 'checkbox', 'tab'].includes(target.noun ?? '');
  return !takesInput && isCommitLabel(nameOf(target));
}

const WORKFLOW_PRESSES = [
  'Click',
  'DoubleClick',
  'ClickAt',
  'Invoke',
  'PressKey',
  'ClickForegroundButton',
  'ClickForeground',
];

/** What a press is called, or undefined when the action is none. */
function pressedBy(action: Action): string | undefined {
  if (action.kind === 'click') return nameOf(action.target);
  if (action.kind === 'press') return '';
  if (action.kind !== 'workflow' || !WORKFLOW_PRESSES.includes(action.action.type)) return undefined;
  return 'selector' in action.action ? action.action.selector : '';
}

/** A press that expects to read "saved" stores something, whatever its own words. A link to "Sent" does not. */
function expectsStoring({ action, expect }: ActStep): boolean {
  const [name, condition] = [pressedBy(action), expect?.condition];
  if (name === undefined || saysStored(name)) return false;
  const endsInStored = (text: string) => saysStored(text) && saysStored(wordsOf(text).at(-1) ?? '');
  if (condition?.kind === 'workflow') return textsAwaitedBy(condition.condition).some(endsInStored);
  return condition?.kind === 'page-shows' && endsInStored(condition.text);
}

export function isCommit(step: Step, previous?: Step): boolean {
  return step.kind === 'act' && (step.commit ?? (commitsByItself(step.action, previous) || expectsStoring(step)));
}

/** What confirms the step at this index: its `expect`, or else the assertions directly after it. */
export function checksOf(steps: readonly Step[], index: number): Check[] {
  const step = steps[index];
  if (step?.kind === 'act' && step.expect) return [step.expect];
  const checks: Check[] = [];
  for (let at = index + 1; at < steps.length; at++) {
    const next = steps[at];
    if (next?.disabled) continue;
    if (next?.kind !== 'assert') break;
    checks.push(next.check);
  }
  return checks;
}
