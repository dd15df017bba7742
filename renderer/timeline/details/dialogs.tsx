import { useState } from 'react';
import { renameParam, setParam } from '../../../app/flow/edit/params.ts';
import { addItem, setEntry, setHandler } from '../../../app/flow/edit/sections.ts';
import type { Flow, Handler, Param } from '../../../app/flow/model.ts';
import { printAction } from '../../../app/flow/sentences/print.ts';
import { literal, nameFromLabel, PARAM_NAME } from '../../../app/flow/template.ts';
import { Dialog } from '../../ui/feedback/dialog.tsx';
import { CheckField, SelectField, TextField } from '../../ui/controls/fields.tsx';
import { ConditionField } from '../condition-field.tsx';
import { edit } from '../document.ts';
import { ValueField } from '../value-field.tsx';

export const AFTER_A_POPUP = [
  ['retry_step', 'Try the step again'],
  ['skip_step', 'Skip the step'],
  ['fail', 'Stop the run'],
] as const;

/** "Order number" becomes `order_number`. A name that is one already stays as it is typed. */
export const nameFrom = (typed: string): string =>
  PARAM_NAME.test(typed.trim()) ? typed.trim() : nameFromLabel(typed);

export function ParamDialog({ flow, old }: { readonly flow: Flow; readonly old?: Param }) {
  const [param, setChanged] = useState<Param>(old ?? { name: '' });
  const change = (part: Partial<Param>) => setChanged({ ...param, ...part });

  function save() {
    const name = nameFrom(param.name);
    if (!old && flow.params.some((other) => other.name === name))
      throw new Error(`There is a parameter called "${name}" already. Choose another name.`);
    const tidy = {
      ...param,
      name,
      default: param.default?.trim() || undefined,
      description: param.description?.trim() || undefined,
    };
    edit((text) => setParam(old ? renameParam(text, old.name, name) : text, tidy));
  }

  return (
    <Dialog
      title={old ? 'Change the parameter' : 'Add a parameter'}
      description={
        old
          ? 'Every step that uses it follows.'
          : 'Reprise asks for it before each run, or takes it from a spreadsheet.'
      }
      submit={{ label: old ? 'Save' : 'Add', disabled: !param.name.trim(), run: save }}
    >
      <TextField label="Name" value={param.name} onChange={(name) => change({ name })} />
      <TextField
        label="What to enter"
        hint="Shown under its field, and in the process document."
        value={param.description ?? ''}
        onChange={(description) => change({ description })}
      />
      {!old && (
        <CheckField
          label="It is a secret, such as a password"
          value={param.secret === true}
          onChange={(secret) => change({ secret })}
        />
      )}
      {!old && !param.secret && (
        <TextField label="Usual value" value={param.default ?? ''} onChange={(usual) => change({ default: usual })} />
      )}
    </Dialog>
  );
}

export function PopupDialog({ flow }: { readonly flow: Flow }) {
  const [trigger, setTrigger] = useState<string>();
  const [button, setButton] = useState('');
  const [resume, setResume] = useState<Handler['resume']>('retry_step');
  const press = printAction({
    kind: 'click',
    how: 'single',
    target: { kind: 'label', label: literal(button.trim()), noun: 'button' },
  });
  const name = nameFromLabel(
    trigger?.replace(/^page shows/, '') ?? '',
    flow.handlers.map((handler) => handler.name),
  );
  const add = () => trigger && edit((text) => setHandler(text, name, { trigger, actions: [press], resume }));
  return (
    <Dialog
      title="When a popup appears"
      description="Reprise will answer it without asking, so be sure that the answer is always right."
      submit={{ label: 'Add', disabled: !trigger || !button.trim(), run: add }}
    >
      <ConditionField label="Whenever" onChange={setTrigger} />
      <TextField label="Press the button" placeholder="OK" value={button} onChange={setButton} />
      <SelectField label="Then" options={AFTER_A_POPUP} value={resume} onChange={setResume} />
    </Dialog>
  );
}

export function ResultDialog() {
  const [name, setName] = useState('');
  const [value, setValue] = useState('');
  const add = () => edit((text) => setEntry(text, 'exports', nameFrom(name), value.trim()));
  return (
    <Dialog
      title="Add a result"
      description="A run that passes reports it, beside what it remembered."
      submit={{ label: 'Add', disabled: !name.trim() || !value.trim(), run: add }}
    >
      <TextField label="Name" value={name} onChange={setName} />
      <ValueField label="What it holds" value={value} onChange={setValue} />
    </Dialog>
  );
}

const LISTS = {
  redact: {
    title: 'Hide a field',
    description: 'What it holds is blacked out in the pictures of every run, and left out of exports.',
    label: 'Its label',
  },
  skip_unless_env: {
    title: 'Run only on some computers',
    description: 'The flow is skipped wherever this is not set.',
    label: 'Environment variable',
  },
};

export function ItemDialog({ list }: { readonly list: keyof typeof LISTS }) {
  const [typed, setTyped] = useState('');
  const { label, ...words } = LISTS[list];
  return (
    <Dialog
      {...words}
      submit={{ label: 'Add', disabled: !typed.trim(), run: () => edit((text) => addItem(text, list, typed.trim())) }}
    >
      <TextField label={label} value={typed} onChange={setTyped} />
    </Dialog>
  );
}
