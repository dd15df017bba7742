import { ACTIONS, between, CHOICES, COMMANDS, facts, OPTIONS, PLACES, records, SECTIONS } from '../business.ts';
import type { Dice } from '../dice.ts';
import { each, when } from './kit.ts';
import type { Field, Kit } from './kit.ts';

/** Tells the page's reader what the library's markup inside stands for. */
const keyed = (control: object, markup: string, style = '') =>
  `<div data-control='${JSON.stringify(control)}' style="${style}">${markup}</div>`;
const inLine = (markup: string) =>
  `<div style="display:flex;flex-wrap:wrap;align-items:center;gap:8px 14px">${markup}</div>`;

function fieldsOf(random: Dice): Field[] {
  const { chance, pick, shuffle } = random;
  const typed = facts(random).map((fact): Field => {
    const value = when(chance(0.6), fact.value);
    const placeholder = when(!value && chance(0.5), pick(['Required', 'Type here', 'Optional', 'Search...']));
    return { ...fact, role: 'field', value, placeholder, clearable: Boolean(value) && chance(0.3) };
  });
  const plain = { placeholder: '', clearable: false };
  const chosen = Object.entries(CHOICES).map(([label, values]): Field => ({
    ...plain,
    role: 'dropdown',
    label,
    value: pick(values),
  }));
  const note: Field = {
    ...plain,
    role: 'text-area',
    label: pick(['Notes', 'Comment']),
    value: when(chance(0.5), 'Leave at the gate'),
  };
  return shuffle([...typed.slice(0, 9), ...shuffle(chosen).slice(0, 3), note]);
}

function form(kit: Kit, { pick, chance }: Dice, style: number) {
  const [side, colon, width] = [pick(['left', 'right', 'above', 'above']), when(chance(0.3), ':'), pick([115, 140])];
  const field = (one: Field) => {
    const key = { role: one.role, label: one.label, value: one.value };
    if (kit.labelsItself?.(style)) return keyed(key, kit.field(one, style));
    const label = `${one.label}${colon}${when(chance(0.15), ' <span style="color:#d33">*</span>')}`;
    const control = `<div style="flex:1;min-width:0">${kit.field(one, style)}</div>`;
    return side === 'above'
      ? keyed(key, `<div style="margin-bottom:4px">${label}</div>${control}`)
      : keyed(
          key,
          `<div style="width:${width}px;text-align:${side}">${label}</div>${control}`,
          'display:flex;gap:10px;align-items:baseline',
        );
  };
  return (fields: Field[], columns: number) =>
    `<div style="display:grid;grid-template-columns:repeat(${columns},minmax(0,${pick([330, 400])}px));gap:${pick([8, 14])}px 28px;padding-top:8px">${each(fields, field)}</div>`;
}

function toggles(kit: Kit, { shuffle, chance, pick }: Dice) {
  const toggle = (role: 'checkbox' | 'radio' | 'switch', label: string, checked: boolean) =>
    keyed({ role, label, state: { checked } }, kit.toggle(role, label, checked));
  const [first, second, third] = shuffle(OPTIONS);
  const radios = pick([
    ['Monthly', 'Yearly'],
    ['By post', 'By courier'],
    ['Debit', 'Credit note'],
  ]);
  return inLine(
    each([first, second], (label) => toggle('checkbox', label, chance(0.5))) +
      toggle(kit.hasSwitch ? 'switch' : 'checkbox', third, chance(0.5)) +
      each(shuffle(radios), (label, at) => toggle('radio', label, at === 0)),
  );
}

function table(kit: Kit, random: Dice, count: number, style: number) {
  const { headers, rows } = records(random, count);
  const actions = each(
    random.pick([['Edit'], ['Open'], ['View', 'Edit']]),
    (label) => `<a href="#" style="margin-right:8px">${label}</a>`,
  );
  return kit.table(
    { headers: [...headers, random.pick(['Action', ''])], rows: rows.map((row) => [...row, actions]) },
    style,
  );
}

/** A seeded page of business software in one library's markup. Every other page has a dialog, a menu or a message over it. */
export function businessPage(kit: Kit, random: Dice, seed: number): string {
  const { pick, shuffle, chance } = random;
  const style = between(random, 0, 59);
  const [fields, places, grid] = [fieldsOf(random), shuffle(PLACES), form(kit, random, style)];
  const buttons = (labels: string[]) =>
    each(labels, (label, at) => kit.button(label, style + at, when(at > 1 && chance(0.4), 'disabled="disabled"')));
  const branches = [0, 3, 6].map((at) => ({ label: places[at], children: places.slice(at + 1, at + 3) }));
  const side = pick(['', kit.list(places.slice(0, 6)), kit.tree?.(branches) ?? '']);
  const [fieldCount, rowCount] = pick([
    [10, 0],
    [6, 4],
    [4, 5],
    [2, 7],
  ]);
  const parts = [
    `<div style="font-size:1.4em;font-weight:bold">${pick(['Sales order', 'New claim', 'Goods receipt', 'Billing run'])}</div>`,
    kit.tabs(shuffle(SECTIONS).slice(0, between(random, 3, 4)), style),
    grid(fields.slice(0, fieldCount), side || chance(0.6) ? 2 : 3),
    toggles(kit, random),
    ...shuffle([
      inLine(buttons(shuffle(ACTIONS).slice(0, between(random, 2, 4)))),
      when(rowCount, table(kit, random, rowCount, style)),
    ]),
  ];
  const floating = (place: string, markup: string) =>
    `<div data-floating="" style="position:fixed;z-index:800;${place}">${markup}</div>`;
  const layers = [
    '',
    kit.dialog(
      pick(['Confirm posting', 'Change line', 'Add charge']),
      grid(fields.slice(10, between(random, 11, 13)), 1),
      buttons(
        pick([
          ['Confirm', 'Cancel'],
          ['OK', 'Close'],
          ['Save', 'Discard'],
        ]),
      ),
    ),
    '',
    floating(
      `left:${between(random, 200, 800)}px;top:${between(random, 50, 260)}px`,
      kit.menu(shuffle(COMMANDS).slice(0, between(random, 3, 6))),
    ),
    '',
    floating(
      `right:20px;${pick(['top', 'bottom'])}:20px`,
      kit.message(`Order ${between(random, 10_000, 99_999)} was saved`),
    ),
  ];
  return `<div style="display:flex;gap:24px;padding:14px 20px">${when(side, `<div style="width:170px;flex:none">${side}</div>`)}
    <div style="flex:1;min-width:0">${each(parts, (part) => `<div style="margin-bottom:12px">${part}</div>`)}</div></div>${layers[seed % layers.length]}`;
}
