import { useState } from 'react';
import { RELATIONS } from '../../app/flow/sentence-model.ts';
import type { ControlState, Noun, Relation, SentenceCondition } from '../../app/flow/sentence-model.ts';
import { parseCheck } from '../../app/flow/sentences/parse.ts';
import { printCondition } from '../../app/flow/sentences/print.ts';
import { reference } from '../../app/flow/template.ts';
import { SelectField, TextField } from '../ui/controls/fields.tsx';
import { useSources, ValueField } from './value-field.tsx';

interface Blanks {
  readonly text: string;
  readonly label: string;
  readonly left: string;
  readonly relation: Relation;
}

interface Form {
  readonly words: string;
  readonly asks: readonly ('label' | 'text' | 'relation')[];
  /** It waits for the answer to an action, which no single look can show. */
  readonly waits?: boolean;
  readonly make: (blanks: Blanks) => SentenceCondition;
}

const named = (label: string, noun?: Noun) => ({ kind: 'label', label, noun }) as const;
const inState = (words: string, state: ControlState, holds: boolean, noun?: Noun): Form => ({
  words,
  asks: ['label'],
  make: ({ label }) => ({ kind: 'state', target: named(label, noun), state, holds }),
});

const FORMS: readonly Form[] = [
  { words: 'The window shows some text', asks: ['text'], make: ({ text }) => ({ kind: 'page-shows', text }) },
  { words: 'The window does not show some text', asks: ['text'], make: ({ text }) => ({ kind: 'page-lacks', text }) },
  {
    words: 'A field contains some text',
    asks: ['label', 'text'],
    make: ({ label, text }) => ({ kind: 'shows', target: named(label, 'field'), text }),
  },
  inState('A field is empty', 'empty', true, 'field'),
  inState('A checkbox is ticked', 'checked', true, 'checkbox'),
  inState('A checkbox is not ticked', 'checked', false, 'checkbox'),
  inState('A button can be pressed', 'enabled', true, 'button'),
  {
    words: 'A value compares with another',
    asks: ['relation'],
    make: ({ left, relation, text }) => ({ kind: 'relates', left, relation, right: text }),
  },
  {
    words: 'A text such as "Loading" has come and gone',
    asks: ['text'],
    waits: true,
    make: ({ text }) => ({ kind: 'text-goes', text }),
  },
  { words: 'The program is no longer busy', asks: [], waits: true, make: () => ({ kind: 'busy-ends' }) },
  {
    words: 'A field changes',
    asks: ['label'],
    waits: true,
    make: ({ label }) => ({ kind: 'changes', target: named(label) }),
  },
  { words: 'Anything in the window changes', asks: [], waits: true, make: () => ({ kind: 'page-changes' }) },
];
const AS_SENTENCE = 'Something else, as a sentence';

/** Without a form, `text` is the whole sentence. */
type Filled = Blanks & { readonly form?: Form };

function sentenceOf({ form, ...blanks }: Filled): string | undefined {
  const [text, label] = [blanks.text.trim(), blanks.label.trim()];
  if ((form?.asks.includes('text') && !text) || (form?.asks.includes('label') && !label)) return undefined;
  const sentence = form ? printCondition(form.make({ ...blanks, text, label })) : text;
  return parseCheck(sentence).ok ? sentence : undefined;
}

/** The form that says exactly this sentence, if one does. */
function filledFrom(sentence: string, usualLeft: string): Filled {
  const parsed = parseCheck(sentence);
  const condition = parsed.ok ? parsed.value.condition : undefined;
  const { left = usualLeft, relation = 'is', right = '' } = condition?.kind === 'relates' ? condition : {};
  const text = condition && 'text' in condition ? condition.text : right;
  const label = condition && 'target' in condition && condition.target.kind === 'label' ? condition.target.label : '';
  const simple = FORMS.map((form) => ({ form, text, label, left, relation })).find(
    (filled) => sentenceOf(filled) === sentence,
  );
  return simple ?? { form: sentence ? undefined : FORMS[0], text: sentence, label: '', left, relation };
}

interface ConditionFieldProps {
  readonly label: string;
  readonly initial?: string;
  /** It follows an action, and so may wait for that action's answer. */
  readonly waits?: boolean;
  /** Undefined while it is incomplete. */
  readonly onChange: (sentence: string | undefined) => void;
}

/** Makes a check without any syntax. */
export function ConditionField({ label, initial = '', waits, onChange }: ConditionFieldProps) {
  const sources = useSources().map((source) => [reference(source.name), source.label] as const);
  const [filled, setFilled] = useState(() => filledFrom(initial, sources.at(-1)?.[0] ?? ''));
  const { form, left } = filled;
  const parsed = !form && filled.text.trim() ? parseCheck(filled.text) : undefined;
  const offered = [...FORMS.filter((each) => waits || !each.waits).map(({ words }) => words), AS_SENTENCE];

  function change(part: Partial<Filled>) {
    setFilled({ ...filled, ...part });
    onChange(sentenceOf({ ...filled, ...part }));
  }

  function changeForm(words: string) {
    const next = FORMS.find((each) => each.words === words);
    change({ form: next, text: !next ? (sentenceOf(filled) ?? '') : form ? filled.text : '' });
  }

  return (
    <div className="stack">
      <SelectField
        label={label}
        options={offered.map((words) => [words, words])}
        value={form?.words ?? AS_SENTENCE}
        onChange={changeForm}
      />
      {form?.asks.includes('label') && (
        <TextField label="Its label" value={filled.label} onChange={(label) => change({ label })} />
      )}
      {form?.asks.includes('relation') && (
        <div className="field-row">
          <SelectField
            label="The value"
            options={sources.some(([name]) => name === left) ? sources : [[left, left], ...sources]}
            value={left}
            onChange={(left) => change({ left })}
          />
          <SelectField
            label="Test"
            options={RELATIONS.toSorted().map((relation) => [relation, relation])}
            value={filled.relation}
            onChange={(relation) => change({ relation })}
          />
        </div>
      )}
      {(!form || form.asks.some((blank) => blank !== 'label')) && (
        <ValueField
          label={!form ? 'The sentence' : form.asks.includes('relation') ? 'Compared with' : 'The text'}
          value={filled.text}
          error={parsed?.ok === false ? parsed.message : undefined}
          onChange={(text) => change({ text })}
        />
      )}
    </div>
  );
}
