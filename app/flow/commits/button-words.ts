import { wordsOf } from '../../values/text.ts';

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

/** These also put a message away, close a dialog or add a line, so the commit proper may come before or after them. */
const MAY_BE_A_PART =
  /^(ok|okay|yes|ja|oui|done|accept|aceptar|apply|anwenden|appliquer|(print|add|ajouter|hinzufugen)( .*)?)$/;

const LEADS_ON = new RegExp(
  `^(${[
    'search|find|filter|look ?up|browse|open|view|show|edit|details|new|next|previous|back|forward|more|menu|actions',
    'log ?(in|on)|login|refresh|reload|suchen?|offnen|anzeigen|bearbeiten|neu|weiter|zuruck|datei|anmelden',
    'rechercher?|chercher|ouvrir|afficher|modifier|nouveau|suivant|precedent|retour|fichier|connexion',
  ].join('|')})( (?!.*\\b(and|then|und|et)\\b).*)?$`,
);

const DISMISSES = new RegExp(
  `^(${[
    'x|close|dismiss|cancel|no|no thanks|not now|later|maybe later|remind me later|got it|hide|skip|keep waiting|wait',
    'schliessen|abbrechen|nein|spater|verstanden|fermer|annuler|non|plus tard|compris|cerrar|cancelar|entendido',
    'chiudi|annulla|sluiten|annuleren|nee|fechar|zamknij|anuluj|stang|avbryt|luk|lukk|sulje|zavrit',
  ].join('|')})$`,
);

const SEARCH_FIELD = /\b(search|find|filter|look ?up|suche|suchen|recherche|rechercher|filtre)\b/;

const wordsIn = (label: string) => wordsOf(label.replace(/[&+]/g, ' and '));
const phraseOf = (label: string) => wordsIn(label).join(' ');

/** Whether a button with these words probably changes the business system. */
export function isCommitLabel(label: string): boolean {
  const words = wordsIn(label);
  const phrase = words.join(' ');
  if (LEADS_ELSEWHERE.test(phrase)) return false;
  const standsAsVerb = (index: number) => index === 0 || ['and', 'then'].includes(words[index - 1] ?? '');
  return (
    CANCELS_SOMETHING.test(phrase) ||
    words.some((word, index) => COMMITS.has(word) || (COMMITS_AS_VERB.has(word) && standsAsVerb(index)))
  );
}

export const mayBeAPart = (label: string): boolean => MAY_BE_A_PART.test(phraseOf(label));

/** It reads like a way to another page. That never clears a commit: it only skips the checks that Save gets. */
export const isNavigationLabel = (label: string): boolean =>
  !isCommitLabel(label) && (LEADS_ON.test(phraseOf(label)) || LEADS_ELSEWHERE.test(phraseOf(label)));

export const isDismissalLabel = (label: string): boolean =>
  /^[×✕✖]$/.test(label.trim()) || DISMISSES.test(phraseOf(label));

export const isSearchLabel = (label: string): boolean => SEARCH_FIELD.test(phraseOf(label));
