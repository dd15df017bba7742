import { KEY_NAMES } from '../keys.ts';
import type { Flow } from '../model.ts';
import { FLOW_KEYS } from '../reading/sentence-flow.ts';
import { STEP_KEYS } from '../reading/steps.ts';
import { NOUNS } from '../sentences/targets.ts';
import { ANY_TEXT, reference } from '../template.ts';
import { allSteps } from '../walk.ts';

export interface Completion {
  readonly label: string;
  /** Set where the label has blanks to fill. Each is written `#{name}`, as CodeMirror's snippets are. */
  readonly snippet?: string;
  readonly kind: 'sentence' | 'keyword' | 'key' | 'name' | 'label';
}

export interface Completions {
  /** The options replace the text from this offset up to the caret. */
  readonly from: number;
  readonly options: readonly Completion[];
}

export interface Vocabulary {
  readonly flow?: Flow;
  /** Words that the window shows now. */
  readonly labels?: readonly string[];
}

const ACTIONS = [
  'Type #{text} into the "#{label}" field',
  'Type #{text}',
  'Clear the "#{label}" field',
  'Click "#{label}"',
  'Click "#{label}" in the row containing "#{text}"',
  'Click "#{label}" under "#{heading}"',
  'Press the "#{label}" button',
  'Press #{key}',
  'Double-click "#{label}"',
  'Right-click "#{label}"',
  'Hover over "#{label}"',
  'Drag "#{label}" onto "#{other}"',
  'Check the "#{label}" checkbox',
  'Uncheck the "#{label}" checkbox',
  'Select #{option} from the "#{label}" dropdown',
  'Remember the "#{label}" as #{name}',
  'Remember how many "#{label}" appear as #{name}',
  'Remember the table with the "#{heading}" column as #{name}',
  'Remember the value #{text} as #{name}',
  'Remember the "#{label}" in the PDF "#{file}" as #{name}',
  'Save #{table} to "#{file}"',
  'Move the file "#{file}" to "#{folder}"',
  'Rename the file "#{file}" to "#{name}"',
  'Run the flow "#{name}"',
  'Wait until page shows #{text}',
  'Wait for a download and remember it as #{name}',
];

const CHECKS = [
  'page shows #{text}',
  'page does not show #{text}',
  'the "#{label}" shows #{text}',
  'the "#{label}" field contains #{text}',
  'the "#{label}" changes',
  'page changes',
  'page stops showing #{text}',
  'page stops being busy',
  'the "#{label}" is visible',
  'the "#{label}" is not visible',
  'the "#{label}" is enabled',
  'the "#{label}" is empty',
  'the "#{label}" checkbox is checked',
  'the "#{label}" appears #{count} times',
  'the "#{label}" is greater than the "#{other}"',
];

const sentence = (snippet: string): Completion => ({
  label: snippet.replace(/#\{\w+\}/g, '…'),
  snippet,
  kind: 'sentence',
});
const listed = (labels: readonly string[], kind: Completion['kind']) =>
  labels.map((label): Completion => ({ label, kind }));

function offer(before: string, typed: string, options: readonly Completion[]): Completions {
  return {
    from: before.length - typed.length,
    options: options.filter(({ label }) => label.toLowerCase().startsWith(typed.toLowerCase())),
  };
}

function referencesIn(flow: Flow | undefined): string[] {
  const captured = (flow ? allSteps(flow) : []).flatMap((step) =>
    step.kind === 'act' && 'name' in step.action ? [`captured.${step.action.name}`] : [],
  );
  return [...new Set([...(flow?.params.map(({ name }) => name) ?? []), ...captured])].map(reference);
}

/** What may follow the part of a sentence that stands before the caret. */
export function completeSentence(
  before: string,
  only?: 'action' | 'check',
  { flow, labels = [] }: Vocabulary = {},
): Completions {
  const name = /\$\{[\w.*]*$/.exec(before)?.[0];
  const changing = /\bpage (?:shows|does not show|stops showing)\s/i.test(before) ? [ANY_TEXT] : [];
  if (name) return offer(before, name, listed([...referencesIn(flow), ...changing], 'name'));
  const quoted = before.split('"');
  if (quoted.length % 2 === 0) return offer(before, quoted.at(-1) ?? '', listed(labels, 'label'));
  const key = /^press\s+(?!the\b)(?:\w+\+)*(\w*)$/i.exec(before)?.[1];
  if (key) return offer(before, key, listed([...KEY_NAMES, 'Ctrl+', 'Alt+', 'Shift+'], 'keyword'));
  const afterLabel = /"\s+([a-z ]*)$/i.exec(before)?.[1];
  if (afterLabel !== undefined)
    return offer(before, afterLabel, [
      ...listed(NOUNS, 'keyword'),
      sentence('in the row containing "#{text}"'),
      sentence('under "#{heading}"'),
    ]);
  const forms = [...(only === 'check' ? [] : ACTIONS), ...(only === 'action' ? [] : CHECKS)];
  return offer(before, before.trimStart(), forms.map(sentence));
}

const TAKES: Readonly<Record<string, 'action' | 'check'>> = {
  fallback: 'action',
  assert: 'check',
  expect: 'check',
  when: 'check',
  until: 'check',
  precondition: 'check',
  trigger: 'check',
};

const keys = (names: readonly string[]) =>
  listed(
    names.map((name) => `${name}: `),
    'key',
  );

/** What may follow the part of a YAML line that stands before the caret. */
export function completeLine(before: string, vocabulary: Vocabulary = {}): Completions {
  const [lead = '', dash, key] = /^\s*(- )?(?:(\w+): +'?)?/.exec(before) ?? [];
  const rest = before.slice(lead.length);
  if (key === 'picture' || key === 'onto_picture')
    return offer(before, rest, listed(Object.keys(vocabulary.flow?.pictures ?? {}), 'name'));
  if (key && ['commit', 'disabled', 'responds', 'secret'].includes(key))
    return offer(before, rest, listed(['true', 'false'], 'keyword'));
  const named = key
    ? { from: before.length, options: [] }
    : offer(before, rest, keys(lead === '' ? FLOW_KEYS : STEP_KEYS));
  if (key ? key !== 'do' && key !== 'rules' && !Object.hasOwn(TAKES, key) : !dash) return named;
  const { from, options } = completeSentence(rest, key ? TAKES[key] : 'action', vocabulary);
  return { from: lead.length + from, options: from === 0 ? [...options, ...named.options] : options };
}
