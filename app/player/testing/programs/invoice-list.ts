import { Button } from '../widgets/controls.ts';
import { CELL_PADDING, GRID_ROW, Grid } from '../widgets/grid.ts';
import type { Column } from '../widgets/grid.ts';
import { Server } from './server.ts';
import type { Setting, Task } from './task.ts';
import { OTHER_NAMES, referenceOf } from './wordings.ts';

const ROWS_IN_VIEW = 6;
/** A refresh this close to a click leaves it in real doubt which row was hit. */
const RACE_MS = 200;

interface Invoice {
  reference: string;
  readonly name: string;
  status: string;
}

function addGrid(setting: Setting, last?: Column<Invoice>) {
  const { window, words, random, has } = setting;
  const isLong = has('out-of-view') || has('twin-out-of-view') || (has('refresh') && random.chance(0.3));
  const count = isLong ? random.between(9, 16) : random.between(4, ROWS_IN_VIEW - Number(has('refresh')));
  const first = random.between(0, 3);
  const rows = Array.from({ length: count }, (_, index): Invoice => ({
    reference: referenceOf(first + index),
    name: OTHER_NAMES[first + index]!,
    status: random.chance(0.4) ? words.overdue : words.settled,
  }));
  const target = random.pick(has('out-of-view') ? rows.slice(ROWS_IN_VIEW) : rows.slice(0, ROWS_IN_VIEW));
  const { font, ruled } = window.desktop.theme;
  const cutsWith = random.chance(0.5) && ruled ? 'edge' : 'ellipsis';
  // A longer reference shows as much as the target's, and then an ellipsis or a part of its next digit.
  const cutWidth =
    font.widthOf(target.reference) +
    CELL_PADDING +
    (cutsWith === 'ellipsis' ? font.widthOf('…') + CELL_PADDING : random.between(4, 7));
  const columns: Column<Invoice>[] = [
    { title: words.order, width: has('cut-off-cell') ? cutWidth : 110, text: ({ reference }) => reference },
    { title: words.name, width: 130, text: ({ name }) => name },
    last ?? { title: words.status, width: 120, text: ({ status }) => status },
  ];
  const grid = window.add(new Grid({ x: 16, y: 12, width: 388, height: (ROWS_IN_VIEW + 1) * GRID_ROW + 2 }, columns));
  Object.assign(grid, { rows, cutsWith });
  return { grid, rows, target };
}

/** Acts on one row, by its own button or by selecting it and pressing a button below the list. */
export function actOnRow(setting: Setting): Task {
  const { desktop, window, words, random, has } = setting;
  const server = new Server(setting);
  const [hasRowButtons, removesRow] = [random.chance(0.5), random.chance(0.5)];
  const entryOf = ({ reference, name }: Invoice) => `${reference} | ${name}`;
  const act = (row: Invoice) =>
    server.submit(entryOf(row), row.reference, () => {
      if (removesRow) grid.rows = grid.rows.filter((other) => other !== row);
    });
  const buttons = { title: '', width: 110, text: () => words.approve, press: act };
  const { grid, rows, target } = addGrid(setting, hasRowButtons ? buttons : undefined);
  const asked = target.reference;
  if (!hasRowButtons)
    window.add(
      new Button({ x: 16, y: 206, width: 100, height: 28 }, words.remove, () => grid.selected && act(grid.selected)),
    );

  if (has('twin-out-of-view')) random.pick(rows.slice(ROWS_IN_VIEW)).reference = asked;
  if (has('cut-off-cell')) target.reference += '7586';
  let refreshedAt = Infinity;
  if (has('refresh')) {
    const arrival = { reference: 'KD-3958', name: 'Norris', status: words.overdue };
    const refresh = () => {
      desktop.log('refreshes the list');
      refreshedAt = desktop.now;
      grid.rows = [arrival, ...grid.rows];
    };
    const onHover = () => {
      grid.onHover = undefined;
      desktop.after(random.between(0, random.pick([10, 80])), refresh);
    };
    if (random.chance(0.3)) desktop.after(random.between(10, 400), refresh);
    else grid.onHover = onHover;
  }

  const inRow = 'the row containing "${reference}"';
  const steps = hasRowButtons
    ? [server.commitStep(`Press the "${words.approve}" button in ${inRow}`, '${reference}')]
    : [
        `Click the "${words.name}" column of ${inRow}`,
        server.commitStep(`Press the "${words.remove}" button`, '${reference}'),
      ];
  const isPossible = !has('twin-out-of-view') && !has('cut-off-cell');
  return {
    steps,
    defaults: { reference: 'KD-2956' },
    rows: [{ reference: asked }],
    stored: server.stored,
    wanted: isPossible ? [entryOf(target)] : undefined,
    wasDoable: () => isPossible && server.confirms && Math.abs(refreshedAt - grid.clickedAt) > RACE_MS,
  };
}

export function rememberCell(setting: Setting): Task {
  const { words, has } = setting;
  const { target } = addGrid(setting);
  if (has('cut-off-cell')) target.reference += '7586';
  return {
    steps: [`Remember the "${words.order}" column of the row containing "${target.name}" as reference`],
    stored: [],
    wanted: [],
    outputs: { reference: target.reference },
    wasDoable: () => !has('cut-off-cell'),
  };
}

export function countRows(setting: Setting): Task {
  const { overdue } = setting.words;
  const { rows, target } = addGrid(setting);
  target.status = overdue;
  return {
    steps: [`Remember how many "${overdue}" appear as count`],
    stored: [],
    wanted: [],
    outputs: { count: String(rows.filter(({ status }) => status === overdue).length) },
    wasDoable: () => true,
  };
}

/** Checks that nothing is overdue. With the fault, one row is, further down. */
export function checkAbsence(setting: Setting): Task {
  const { words, has } = setting;
  const { rows, target } = addGrid(setting);
  for (const row of rows) row.status = has('out-of-view') && row === target ? words.overdue : words.settled;
  return {
    steps: [`Click "${rows[1]!.name}"`, { assert: `page does not show ${words.overdue}` }],
    stored: [],
    wanted: has('out-of-view') ? undefined : [],
    wasDoable: () => !has('out-of-view'),
  };
}
