import { KEY_NAMES } from '../keys.ts';
import { excerpt, nearest } from '../suggest.ts';
import { NOUNS } from './targets.ts';

const UNSUPPORTED: readonly (readonly [RegExp, string])[] = [
  [/^scroll\b/i, 'Scroll steps are not supported, and not needed: Reprise scrolls by itself to find a target.'],
  [
    /^upload\b/i,
    'Upload is a web step and is not supported. Click the button, and type the file name into the dialog.',
  ],
  [
    /^(go\s+to|navigate\s+to|reload\s+the\s+page)\b/i,
    'Web and SAP navigation is not supported. Press Ctrl+L and type the address, or press F5.',
  ],
  [
    /^wait\s+(until|for)\s+(the\s+)?download/i,
    'Say what to call the file: Wait for a download and remember it as report',
  ],
  [
    /^(the\s+)?(page\s+(url|title)|cookie)\b|["”]\s+(has\s+)?(attribute|style)\b/i,
    'Checks of a URL, title, cookie, attribute or style are for web pages and are not supported.',
  ],
  [
    /\b(in|inside)\s+the\s+iframe\b|\b(accept|dismiss)(ing)?\s+the\s+(\S+\s+)?dialog/i,
    'Frames and browser dialogs are web forms and are not supported. Click what the screen shows.',
  ],
  [
    /^(if|otherwise|while|repeat|for\s+each)\b/i,
    'A sentence cannot hold a condition or a loop. Use a "when", "repeat" or "foreach" block.',
  ],
];

export function unsupported(sentence: string): string | undefined {
  return UNSUPPORTED.find(([form]) => form.test(sentence))?.[1];
}

const EXAMPLES: Readonly<Record<string, string>> = {
  Type: 'Type Acme into the "Customer" field (to type words like these at the focus, put all of them in double quotes)',
  Replace: 'Replace the "Customer" field with Acme',
  Clear: 'Clear the "Customer" field',
  Press: 'Press the "Save" button, or Press Ctrl+S',
  Click: 'Click "Open"',
  'Double-click': 'Double-click "Report"',
  'Right-click': 'Right-click "Report"',
  Hover: 'Hover over "Help"',
  Drag: 'Drag "Invoice" onto "Archive"',
  Check: 'Check the "Urgent" checkbox',
  Uncheck: 'Uncheck the "Urgent" checkbox',
  Select: 'Select Express from the "Shipping" dropdown',
  Choose: 'Choose Acme Ltd in the "Customer" field',
  Remember: 'Remember the "Total" as total',
  Save: 'Save ${captured.invoices} to "invoices.xlsx"',
  Move: 'Move the file "${captured.report}" to "done"',
  Rename: 'Rename the file "${captured.report}" to "report.pdf"',
  Run: 'Run the flow "Sign in" with ${user} as user',
  Wait: 'Wait until page shows Saved within 20s',
  page: 'page shows Saved, or page does not show Error',
};
export const CHECK_EXAMPLE = 'page shows Saved, the "Total" shows 12, or the "Save" button is visible';

const SYNONYMS = new Map(
  Object.entries({
    enter: 'Type',
    write: 'Type',
    input: 'Type',
    pick: 'Select',
    tap: 'Click',
    hit: 'Press',
    push: 'Press',
    tick: 'Check',
    untick: 'Uncheck',
  }),
);
const KEYWORDS = [
  ...Object.keys(EXAMPLES),
  ...NOUNS,
  ...KEY_NAMES,
  ...'the into with from over onto until shows show does not contains containing column row item within'.split(' '),
  ...'visible enabled disabled checked empty appears times greater less than Ctrl Shift Alt'.split(' '),
];

/** Free text is taken as it stands, so a word is only worth fixing where it is no keyword yet. */
function* respellings(sentence: string): Generator<string> {
  const labels = [...sentence.matchAll(/["“„][^"“”]*["“”]/g)];
  for (const { 0: word, index } of [...sentence.matchAll(/[A-Za-z][A-Za-z-]+/g)].slice(0, 30)) {
    if (labels.some((label) => index > label.index && index < label.index + label[0].length)) continue;
    const near = (index === 0 ? SYNONYMS.get(word.toLowerCase()) : undefined) ?? nearest(word, KEYWORDS);
    if (near && near.toLowerCase() !== word.toLowerCase())
      yield sentence.slice(0, index) + near + sentence.slice(index + word.length);
  }
}

const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/['‘]([^'‘’]+)['’]/g, '"$1"'],
  [/\s(?:in|in to|to|on|onto)\s+the\s/i, ' into the '],
  [/^hover\s+(on\s+)?(?!over)/i, 'Hover over '],
  [/^wait\s+(?:for|till)\s+(?:the\s+)?(?:page\s+(?:shows|to\s+show)\s+)?(?!\d)/i, 'Wait until page shows '],
  [/^(check|verify|assert|ensure)\s+(that\s+)?/i, ''],
  [/^(the\s+)?(page|screen|window)\s+(shows|contains|has|says|displays)\s/i, 'page shows '],
  [/\s(?:box|textbox|input)$/i, ' field'],
  [/(["”]\s+field)\s+(?:is|equals|has)\s/i, '$1 contains '],
  [/^([^"]*"[^"]*?)(\s+(?:field|button|checkbox|dropdown))?$/i, '$1"$2'],
  [/\bthe\s+([^"“”]{1,40}?)\s+(field|button|checkbox|dropdown|link|tab)$/i, 'the "$1" $2'],
  [/^((?:double.|right.)?click|hover over)\s+(?:on\s+)?(?!the\s)((?:[^\s"“”]+\s){0,2}[^\s"“”]+)$/i, '$1 "$2"'],
  [/^press\s+(?!the\s)((?:[^\s"“”+]+\s){0,2}[^\s"“”+]+)$/i, 'Press the "$1" button'],
];

function* repairs(sentence: string): Generator<string> {
  yield* respellings(sentence);
  for (const [form, replacement] of REWRITES) if (sentence.search(form) >= 0) yield sentence.replace(form, replacement);
}

const MAX_SUGGESTED_LENGTH = 300;

/** A known sentence that is one or two small changes away. */
function corrected(sentence: string, isKnown: (sentence: string) => boolean): string | undefined {
  if (sentence.length > MAX_SUGGESTED_LENGTH) return undefined;
  const once = [...repairs(sentence)];
  const found = once.find(isKnown);
  if (found) return found;
  for (const first of once.slice(0, 6)) for (const second of repairs(first)) if (isKnown(second)) return second;
  return undefined;
}

export interface Advice {
  readonly message: string;
  /** A whole sentence that the grammar accepts. */
  readonly suggestion?: string;
  /** Plain words that are near no known sentence. */
  readonly freeform?: boolean;
}

export function advise(sentence: string, isKnown: (sentence: string) => boolean): Advice {
  const unknown = `Not a known sentence: ${excerpt(sentence).replace(/\.$/, '')}.`;
  const suggestion = corrected(sentence, isKnown);
  if (suggestion) return { message: `${unknown} Did you mean: ${suggestion}`, suggestion };
  const [first = ''] = sentence.split(/\s/, 1);
  const verb = nearest(first, Object.keys(EXAMPLES));
  const isMeant = verb && (/["“”+]/.test(sentence) || verb === 'Type');
  if (isMeant) return { message: `${unknown} Write it like: ${EXAMPLES[verb]}` };
  const example = verb ? EXAMPLES[verb] : EXAMPLES.Click;
  return {
    message: `${unknown} It cannot run yet. Record it, or write it like: ${example}`,
    freeform: true,
  };
}
