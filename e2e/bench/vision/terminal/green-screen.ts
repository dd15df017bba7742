import { between, CHOICES, facts, records } from '../business.ts';
import type { Dice } from '../dice.ts';
import type { Element, Role } from '../sample.ts';

export const [COLUMNS, ROWS] = [80, 24];
const COLOURS = { blue: 0xf1, red: 0xf2, green: 0xf4, turquoise: 0xf5, yellow: 0xf6, white: 0xf7 };
const HIGHLIGHTS = { none: 0, inverse: 0xf2, underlined: 0xf4 };
/** Code page 037 for the printable characters of ASCII, from the space on. */
const EBCDIC = Buffer.from(
  '405a7f7b5b6c507d4d5d5c4e6b604b61f0f1f2f3f4f5f6f7f8f97a5e4c7e6e6f7cc1c2c3c4c5c6c7c8c9d1d2d3d4d5d6d7d8d9e2e3e4e5e6e7e8e9bae0bbb06d79818283848586878889919293949596979899a2a3a4a5a6a7a8a9c04fd0a1',
  'hex',
);

interface Ink {
  colour: keyof typeof COLOURS;
  highlight?: keyof typeof HIGHLIGHTS;
  typed?: boolean;
}

/** A seeded 3270 form or list: the data stream that draws it, and its elements in character cells. */
export function greenScreen(random: Dice, seed: number) {
  const { pick, chance } = random;
  const elements: Element[] = [];
  const stream = [0xf5, 0xc3];
  const cased = chance(0.3) ? (text: string) => text.toUpperCase() : (text: string) => text;
  const moveTo = (x: number, y: number) => [0x11, (y * COLUMNS + x) >> 8, (y * COLUMNS + x) & 0xff];

  /** A field's attributes take the cell before it, and those that end it the cell after. */
  function put(x: number, y: number, text: string, { colour, highlight = 'none', typed }: Ink) {
    stream.push(
      ...moveTo(x - 1, y),
      0x29,
      3,
      0xc0,
      typed ? 0x40 : 0x60,
      0x41,
      HIGHLIGHTS[highlight],
      0x42,
      COLOURS[colour],
    );
    stream.push(...[...text].map((letter) => EBCDIC[letter.charCodeAt(0) - 32]), 0x1d, 0x60);
    return { x, y, width: text.length, height: 1 };
  }
  const add = (role: Role, box: Element['box'], label: string, more = {}) =>
    elements.push({ role, box, label, ...more });
  const write = (x: number, y: number, text: string, colour: Ink['colour']) =>
    add('text', put(x, y, text, { colour }), text);

  const style = (['underlined', 'underscores', 'inverse', 'blank'] as const)[seed % 4];
  const [labelColour, fieldColour] = pick([
    ['green', 'turquoise'],
    ['turquoise', 'green'],
    ['green', 'green'],
    ['blue', 'yellow'],
  ] as const);
  function field(x: number, y: number, label: string, leader: string, width: number, value: string) {
    const labelBox = { ...put(x, y, leader, { colour: labelColour }), width: label.length };
    const highlight = style === 'underlined' || style === 'inverse' ? style : 'none';
    const shown = value.padEnd(width, style === 'underscores' ? '_' : ' ');
    add('text', labelBox, label);
    add('field', put(x + leader.length + 2, y, shown, { colour: fieldColour, highlight, typed: true }), label, {
      labelBox,
      value,
    });
  }
  const leaderOf = pick([
    (label: string, width: number) =>
      `${label.padEnd(label.length + 2 - (label.length % 2))}${'. '.repeat(20)}`.slice(0, width) + ':',
    (label: string, width: number) =>
      `${label.padEnd(label.length + 2 - (label.length % 2))}${'. '.repeat(20)}`.slice(0, width + 1),
    (label: string, width: number) => `${label.padEnd(width - 3)}===>`,
    (label: string, width: number) => `${label}:`.padEnd(width),
    (label: string, width: number) => `${label.padEnd(width, '.')}:`,
  ]);

  write(1, 0, `${pick(['ORD', 'INV', 'APM'])}${between(random, 100, 999)}`, 'blue');
  write(28, 0, cased(pick(['Work with Documents', 'Order Entry', 'Maintain Master Data'])), 'white');
  write(2, 2, cased('Type choices, press Enter.'), 'blue');
  const isList = seed % 3 === 2;
  const choices = Object.entries(CHOICES).map(([label, values]) => ({ label, value: values[0] }));
  const asked = random.shuffle([...facts(random), ...choices]).slice(0, isList ? 2 : between(random, 6, 8));
  const [columns, step] = [isList || chance(0.5) ? 1 : 2, isList ? 1 : pick([1, 2])];
  asked.forEach(({ label, value }, at) => {
    const [x, y] = [2 + (at % columns) * 39, 4 + Math.floor(at / columns) * step];
    const width = Math.min(columns > 1 ? 17 : 30, value.length + pick([1, 4, 12]));
    field(
      x,
      y,
      cased(label),
      leaderOf(cased(label), columns > 1 ? 16 : 24),
      Math.max(width, value.length),
      chance(0.6) ? cased(value) : '',
    );
  });
  if (isList) {
    const { headers, rows } = records(random, between(random, 6, 10));
    const cellAt = (column: number, y: number) => ({ x: 7 + column * 14, y, width: 14, height: 1 });
    add('table', { x: 1, y: 7, width: 6 + headers.length * 14, height: rows.length + 1 }, '');
    add('header', put(2, 7, cased('Opt'), { colour: 'white' }), cased('Opt'));
    [headers, ...rows].forEach((row, line) => {
      if (line) add('field', put(2, 7 + line, '__', { colour: fieldColour, typed: true }), '', { value: '' });
      row.map(cased).forEach((text, column) => {
        const box = cellAt(column, 7 + line);
        put(box.x, box.y, text, { colour: line ? 'green' : 'white' });
        if (line) add('cell', box, '', { value: text });
        else add('header', box, text);
      });
    });
  }
  field(2, 20, cased('Command'), cased('Command ===>'), 50, '');
  ['F3=Exit', 'F4=Prompt', 'F5=Refresh', 'F12=Cancel'].forEach((key, at) => write(2 + at * 14, 22, cased(key), 'blue'));
  const { box } = elements.find(({ role }) => role === 'field');
  return { stream: Buffer.from([...stream, ...moveTo(box.x, box.y), 0x13]), elements };
}
