// An entry form for a terminal. Usage: terminal-form.js LOG underline|inverse|plain append|overtype [OLD]
// Tab goes to the next field and Enter posts. `overtype` edits as a 3270 does, and `append` as a line editor does.
import { appendFileSync } from 'node:fs';

const [log, style, editing, old = ''] = process.argv.slice(2);
const [LEFT, WIDTH] = [26, 12];
const fields = ['Carrier', 'Weight', 'Gate code'].map((label) => ({ label, text: label === 'Gate code' ? '' : old }));
let [at, column, message] = [0, 0, ''];

const write = (row, left, text) => `\x1b[${row};${left}H${text}`;
const enter = (index) => ([at, column] = [index, editing === 'append' ? fields[index].text.length : 0]);

function draw() {
  const marks = { underline: '\x1b[4m', inverse: '\x1b[7m', plain: '' }[style];
  const rows = fields.map(({ label, text }, index) => {
    const shown = (label === 'Gate code' ? '' : text).padEnd(WIDTH);
    return (
      write(5 + 2 * index, 4, `${label.padEnd(10)}. . . . :`) + write(5 + 2 * index, LEFT, `${marks}${shown}\x1b[0m`)
    );
  });
  const fixed =
    write(1, 30, 'RELEASE SHIPMENT') + write(12, 4, 'Depot     . . . . :   Harwich') + write(23, 2, 'F3=Leave');
  process.stdout.write(fixed + rows.join('') + write(21, 2, `${message}\x1b[K`) + write(5 + 2 * at, LEFT + column, ''));
}

function take(key) {
  const field = fields[at];
  const without = (index) => field.text.slice(0, index) + field.text.slice(index + 1);
  if (key === '\t') enter((at + 1) % fields.length);
  else if (key === '\r') {
    appendFileSync(log, `${fields.map(({ text }) => text).join('|')}\n`);
    message = 'Shipment posted.';
  } else if (key === '\x1b[3~') field.text = without(column);
  else if (key === '\x7f' || key === '\b') {
    if (column > 0) field.text = without(--column);
  } else if (key < ' ') appendFileSync(log, `stray ${JSON.stringify(key)}\n`);
  else field.text = field.text.slice(0, column) + key + field.text.slice(++column);
}

process.stdin.setRawMode(true).on('data', (data) => {
  // eslint-disable-next-line no-control-regex
  for (const key of String(data).match(/\x1b\[[\d;]*.|./gs)) take(key);
  draw();
});
enter(0);
draw();
