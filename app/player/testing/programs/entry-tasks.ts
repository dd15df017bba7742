import { Button, Checkbox, Label } from '../widgets/controls.ts';
import { Dropdown } from '../widgets/dropdown.ts';
import { EntryForm, addField } from './entry-form.ts';
import type { Name } from './entry-form.ts';
import type { Setting, StepData, Task } from './task.ts';

const COUNTRIES = [
  ['Sudan', 'South Sudan'],
  ['Samoa', 'American Samoa'],
  ['Congo', 'Congo Republic'],
] as const;

/** A name that is completed when left must be left before the press. That other case is a fault of its own. */
const orderFor = ({ has, random }: Setting): Name[] | undefined =>
  has('completed-when-left') ? [...random.shuffled<Name>(['name', 'amount']), 'reference'] : undefined;

function taskOf(form: EntryForm, steps: StepData[], rowCount = 1, extras: string[] = []): Task {
  const rows = form.rows(rowCount);
  return {
    steps,
    rows,
    defaults: form.defaults,
    stored: form.server.stored,
    wanted: rows.map((row) => form.entryOf(row, extras)),
    wasDoable: () => form.isDoable,
  };
}

export function enterByName(setting: Setting): Task {
  const form = new EntryForm(setting, orderFor(setting));
  return taskOf(form, [...form.fillSteps(), form.saveStep()]);
}

export function enterAtTheFocus(setting: Setting): Task {
  const form = new EntryForm(setting, orderFor(setting));
  const typing = form.order.flatMap((name) => ['Press Tab', `Type \${${name}}`]).slice(1);
  return taskOf(form, [`Click the "${setting.words[form.order[0]!]}" field`, ...typing, form.saveStep()]);
}

export function enterChoices(setting: Setting): Task {
  const { window, words, random, has } = setting;
  const form = new EntryForm(setting);
  const [country, longer] = random.pick(COUNTRIES);
  const others = ['Austria', 'Denmark', 'Norway', 'Peru', 'Kenya'];
  let options = random.shuffled([...others.slice(0, 3), country]);
  if (has('longer-option-first')) options = [longer, ...others.slice(0, random.between(2, 5)), country];
  if (has('only-longer-option')) options = random.shuffled([...others.slice(0, 3), longer]);
  window.add(new Label({ x: 16, y: 116, width: 100, height: 24 }, words.country));
  const dropdown = window.add(new Dropdown({ x: 124, y: 116, width: 210, height: 24 }, options));
  dropdown.value = 'Austria';
  const checkbox = window.add(new Checkbox({ x: 124, y: 154, width: 140, height: 24 }, words.urgent));
  checkbox.checked = random.chance(0.3);
  form.extras = () => [dropdown.value, String(checkbox.checked)];
  const choices = [`Select ${country} from the "${words.country}" dropdown`, `Check the "${words.urgent}" checkbox`];
  const task = taskOf(form, [...form.fillSteps(), ...choices, form.saveStep()], 1, [country, 'true']);
  return { ...task, wasDoable: () => form.isDoable && !has('only-longer-option') };
}

export function enterRows(setting: Setting): Task {
  const form = new EntryForm(setting, orderFor(setting));
  form.server.faultyCommit = setting.random.between(0, 1);
  const reset = [{ do: `Press the "${setting.words.clear}" button`, commit: false }];
  return { ...taskOf(form, [...form.fillSteps(), form.saveStep()], 3), reset };
}

/** The reference is remembered from the screen at the start, and typed last. */
export function enterRemembered(setting: Setting): Task {
  const { words } = setting;
  const form = new EntryForm(setting, ['name', 'amount', 'reference']);
  const remembered = '${captured.order}';
  const fills = form.fillSteps().map((step) => step.replace('${reference}', remembered));
  const task = taskOf(form, [`Remember the "${words.order}" field as order`, ...fills, form.saveStep(remembered)]);
  const { reference = '', ...values } = task.rows![0]!;
  const { reference: _, ...defaults } = form.defaults;
  Object.assign(addField(setting, 3, words.order), { text: reference, readOnly: true });
  return { ...task, rows: [values], defaults, outputs: { order: reference } };
}

/** The fields are on one page, and the button that saves them is on the next. */
export function enterOverPages(setting: Setting): Task {
  const { window, words } = setting;
  const form = new EntryForm(setting, orderFor(setting));
  const lastPage = [
    form.server.message,
    form.save,
    new Label({ x: 16, y: 14, width: 380, height: 24 }, words.lastPage),
  ];
  const turnPage = () => {
    window.widgets.length = 0;
    for (const widget of lastPage) window.add(widget);
  };
  window.widgets.splice(window.widgets.indexOf(form.save), 1);
  window.add(new Button({ x: 290, y: 200, width: 100, height: 28 }, words.next, turnPage));
  return taskOf(form, [...form.fillSteps(), `Press the "${words.next}" button`, form.saveStep()]);
}

/** The same task in the other spelling. */
export function enterByWorkflow(setting: Setting): Task {
  const { words } = setting;
  const form = new EntryForm(setting, orderFor(setting));
  const fills = form.order.map((name) => ({
    intent: `Set the ${name}`,
    action: { type: 'SetValue', scope: 'main', selector: `>> edit[name='${words[name]}']`, value: `{param.${name}}` },
    expect: { type: 'Always' },
  }));
  const save = {
    intent: 'Save',
    commit: true,
    action: { type: 'Click', scope: 'main', selector: `>> button[name='${words.save}']` },
    expect: { type: 'ElementFound', scope: 'main', selector: `>> text[name~='${words.doneWord}']` },
  };
  return { ...taskOf(form, [...fills, save]), isWorkflow: true };
}
