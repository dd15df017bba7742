import { between, facts, OPTIONS, PLACES } from '../business.ts';
import type { Dice } from '../dice.ts';
import type { Element } from '../sample.ts';

/** A command that draws a box in a terminal, and how to find its elements in the character grid. */
export interface TextDialog {
  command: string[];
  elementsIn(grid: string[]): Element[];
}

const cells = (x: number, y: number, width: number) => ({ x, y, width, height: 1 });
const matches = (grid: string[], pattern: RegExp) =>
  grid.flatMap((line, y) => [...line.matchAll(pattern)].map((match) => ({ match, x: match.index, y })));

function placeOf(grid: string[], text: string) {
  const y = grid.findIndex((line) => line.includes(text));
  if (y < 0) throw new Error(`The terminal does not show ${text}:\n${grid.join('\n')}`);
  return cells(grid[y].indexOf(text), y, text.length);
}

function buttonsAndMarks(grid: string[]): Element[] {
  const buttons = matches(grid, /< *(\w+) *>/g).map(({ match: [all, label], x, y }): Element => ({
    role: 'button',
    label,
    box: cells(x, y, all.length),
  }));
  const marks = matches(grid, /([[(])([ *])[\])] (\w+(?: \w+)*)/g).map(
    ({ match: [, bracket, mark, label], x, y }): Element => ({
      role: bracket === '[' ? 'checkbox' : 'radio',
      label,
      box: cells(x, y, 3),
      labelBox: cells(x + 4, y, label.length),
      state: { checked: mark === '*' },
    }),
  );
  return [...buttons, ...marks];
}

function choices(program: string, random: Dice, kind: 'checklist' | 'radiolist' | 'menu'): TextDialog {
  const labels = random.shuffle(kind === 'checklist' ? OPTIONS : PLACES).slice(0, 6);
  const isOn = (at: number) => (kind === 'radiolist' ? at === 2 : random.chance(0.5));
  const items = labels.flatMap((label, at) => [label, '', ...(kind === 'menu' ? [] : [isOn(at) ? 'on' : 'off'])]);
  const lines = (grid: string[]) =>
    labels.map((label): Element => ({ role: 'list-item', label, box: placeOf(grid, label) }));
  return {
    command: [program, '--title', 'Dispatch', `--${kind}`, 'Choose what applies', '15', '50', '6', ...items],
    elementsIn: (grid) => [...buttonsAndMarks(grid), ...(kind === 'menu' ? lines(grid) : [])],
  };
}

export function dialogScreen(random: Dice, seed: number): TextDialog {
  if (seed % 3 === 2) return choices('dialog', random, random.pick(['checklist', 'checklist', 'radiolist', 'menu']));
  const [colon, step, start] = [random.pick([':', '']), random.pick([1, 2]), between(random, 17, 22)];
  const fields = facts(random)
    .slice(0, step === 2 ? 4 : between(random, 4, 7))
    .map(({ label, value }) => ({ label, value: random.chance(0.6) ? value : '', width: random.pick([20, 24, 30]) }));
  const items = fields.flatMap(({ label, value, width }, at) => [
    label + colon,
    1 + at * step,
    1,
    value,
    1 + at * step,
    1 + start,
    width,
    0,
  ]);
  const size = [fields.length * step + 8, 64, fields.length * step];
  return {
    command: [
      'dialog',
      '--title',
      'Goods in',
      '--ok-label',
      random.pick(['OK', 'Save', 'Submit']),
      '--form',
      'Fill in the details',
      ...size,
      ...items,
    ].map(String),
    elementsIn: (grid) => [
      ...buttonsAndMarks(grid),
      ...fields.flatMap(({ label, value, width }): Element[] => {
        const labelBox = placeOf(grid, label);
        return [
          { role: 'text', label, box: labelBox },
          { role: 'field', label, labelBox, value, box: cells(labelBox.x + start, labelBox.y, width) },
        ];
      }),
    ],
  };
}

export function whiptailScreen(random: Dice, seed: number): TextDialog {
  if (seed % 3) return choices('whiptail', random, seed % 3 === 1 ? 'checklist' : random.pick(['radiolist', 'menu']));
  const [{ label, value }] = facts(random);
  return {
    command: ['whiptail', '--title', 'Goods in', '--inputbox', `${label}:`, '9', '50', value],
    elementsIn(grid) {
      const [{ match, x, y }] = matches(grid, /\S+(?: \S+)*_{3,}/g).map((found) => ({
        ...found,
        x: grid[found.y].indexOf(value),
      }));
      const box = cells(x, y, match.index + match[0].length - x);
      return [...buttonsAndMarks(grid), { role: 'field', label, labelBox: placeOf(grid, label), value, box }];
    },
  };
}
