import { expect, test } from 'vitest';
import { Sketch } from '../../../locate/testing/sketch.ts';
import { echoOf } from '../entry.ts';
import { linesOf } from '../screenshot-reader.ts';
import { MessageWriter, saidIn } from './messages.ts';

async function showing(...lines) {
  const sketch = new Sketch();
  lines.forEach((text, row) => sketch.text(text, 20, 100 + row * 16));
  return sketch.view();
}

const typing = (text, secret = false) => ({ action: { kind: 'type', text: '' }, typed: { text, secret } });

async function wordingsOf(entries, ...lines) {
  const writer = new MessageWriter(entries, await showing());
  return writer.worded(saidIn(linesOf(await showing(...lines)))).map(({ wording }) => wording);
}

test('wrapped lines are one message, and the items under it are not', async () => {
  const lines = ['The permit for berth B-12 was', 'filed with the harbour office', 'Fee: 18.40'];
  expect(await wordingsOf([typing('B-12')], ...lines)).toEqual([
    `The permit for berth ${echoOf(0)} was filed with the harbour office`,
    'Fee: ${*}',
  ]);
});

test('no secret, and no piece of one, enters a wording', async () => {
  expect(await wordingsOf([typing('blue-walrus', true)], 'Key saved, ends in walrus')).toEqual([
    'Key saved, ends in ${*}',
  ]);
  expect((await wordingsOf([typing('walrus', true)], 'Key saved as wal rus')).join()).not.toMatch(/wal|rus/);
});

test('a wording is known to have held before the step', async () => {
  const writer = new MessageWriter([typing('B-12')], await showing('Permit B-11 filed'));
  const wordings = ['filed', 'Permit ${*} filed', `Permit ${echoOf(0)} filed`, 'Berth filed'];
  expect(wordings.map((wording) => writer.shownBefore(wording).length)).toEqual([1, 1, 0, 0]);
});
