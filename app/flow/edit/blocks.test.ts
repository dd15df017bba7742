import { expect, test } from 'vitest';
import { readFlow } from '../read.ts';
import { allSteps } from '../walk.ts';
import { forEveryRow, rowShownIn } from './every-row.ts';
import { extractFlow } from './extract-flow.ts';
import { asLookUp } from './look-up.ts';
import { renameParam } from './params.ts';

const SHOWN = `name: Remind
window: Desk
params:
  - { name: fee, default: '12.50' }
steps:
  - Remember the table with the "Invoice" column as invoices
  - Click "Open" in the row containing "Acme"
  - Type \${fee} into the "Amount" field
  - do: Press the "Send" button
    expect: page shows Reminder sent for A-2
`;
const rows = [
  { Invoice: 'A-1', Customer: 'Globex', Amount: '3.00', Status: 'Open' },
  { Invoice: 'A-2', Customer: 'Acme', Amount: '12.50', Status: 'Open' },
];
const intents = (text) => allSteps(readFlow(text).flow).map(({ intent }) => intent);
const looped = () =>
  forEveryRow(SHOWN, 'steps.1', 'steps.3', {
    table: 'invoices',
    key: 'Invoice',
    shownOn: rows[1],
    filters: ['${each.Status} is Open'],
  });

test('steps that were shown on one row are made to hold for each', () => {
  const { flow } = readFlow(SHOWN);
  expect(rowShownIn(flow, flow.steps.slice(1), { rows })).toBe(rows[1]);
  expect(intents(looped()).slice(1)).toEqual([
    'For each row of ${captured.invoices}, by "Invoice"',
    'When ${each.Status} is Open',
    'Click "Open" in the row containing "${each.Invoice}"',
    'Type ${each.Amount} into the "Amount" field',
    'Press the "Send" button',
  ]);
  expect(looped()).toContain('Reminder sent for ${each.Invoice}');
  expect(readFlow(looped()).flow.params).toEqual([]);
});

test('steps that become a flow are given what they used', () => {
  const inner = 'steps.1.steps.0.steps';
  const { rest, extracted } = extractFlow(looped(), `${inner}.0`, `${inner}.2`, 'Remind one');
  expect(intents(rest).at(-1)).toBe(
    'Run the flow "Remind one" with ${each.Invoice} as invoice and ${each.Amount} as amount',
  );
  expect(intents(extracted)[0]).toBe('Click "Open" in the row containing "${invoice}"');
});

test("a recorded search follows the flow's own parameter, and ends in a check", () => {
  const search = readFlow(
    'name: a\nwindow: b\nparams: [{ name: search, default: \'12.50\' }]\nsteps:\n  - Type ${search} into the "Search" field\n',
  ).flow;
  const { params, steps } = asLookUp(search, readFlow(SHOWN).flow);
  expect([params, steps.map(({ intent }) => intent)]).toEqual([
    [],
    ['Type ${fee} into the "Search" field', 'page shows ${fee}'],
  ]);
});

test('a parameter is renamed inside an expression, but not in its texts', () => {
  const text = SHOWN.replace('${fee}', "${replace(fee, 'fee', each.fee)}");
  expect(renameParam(text, 'fee', 'charge')).toContain("${replace(charge, 'fee', each.fee)}");
});
