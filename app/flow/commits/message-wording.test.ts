import { expect, test } from 'vitest';
import { findShown } from '../../locate/text/page-text.ts';
import { wordingOfMessage } from './message-wording.ts';
import { ANY_TEXT } from '../template.ts';

const CONTEXT = {
  references: new Map([
    ['Acme Tools', '${customer}'],
    ['88120', '${number}'],
    ['18.40', '${amount}'],
    ['kx-77', '${code}'],
    ['3', '${count}'],
    ['Order', '${subject}'],
  ]),
  data: ['Zora Kell', 'express'],
  labels: ['Order type', 'Purchase'],
};
const wordingOf = (text) =>
  wordingOfMessage(
    text.split(' ').map((word) => ({ text: word.replace('~', ''), unclear: word.includes('~') })),
    CONTEXT,
  );

test.each([
  ['Order saved.', 'Order saved'],
  ['Order 88120 saved for Acme Tools', 'Order ${number} saved for ${customer}'],
  ['Document 5100002231 was posted', 'Document ${*} was posted'],
  ['Saved for ACME TOOLS', 'Saved for ${*}'],
  ['Code KX-77 stored', 'Code ${*} stored'],
  ['Payment of 18.40 EUR sent', 'Payment of ${*} sent'],
  ['3 lines were posted', '${*} were posted'],
  ['Letter sent to Maria Lopez at 14:02', 'Letter sent to ${*} at ${*}'],
  ['Zora Kell was saved', '${*} was saved'],
  ['Posted on Friday 3 May', 'Posted on ${*}'],
  ['File "annual report" was saved.', 'File ${*} was saved'],
  ['Saved as draft', 'Saved as draft'],
  ['Parcel booked as express', 'Parcel booked as ${*}'],
  ['Sales Quote Created', 'Sales Quote Created'],
  ['New Purchase saved', 'New Purchase saved'],
  ['Der Beleg 4711 wurde gebucht', 'Der Beleg ${*} wurde gebucht'],
  ['Asiento KD-4793 registrado', 'Asiento ${*} registrado'],
  ['v Claim sa~ved today', 'Claim ${*}'],
  ['Saved as ${*} in /tmp/a.txt', 'Saved as ${$}{*} in ${*}'],
  ['4711 Acme Tools', undefined],
])('%s is checked as %s', (message, wording) => {
  expect(wordingOf(message)).toBe(wording);
});

test.each([
  ['Letter sent to Maria Lopez at 14:02', 'Letter sent to Bo at 9:15', true],
  ['3 lines were posted', '12 lines were posted', true],
  ['Import done: 3 lines were posted', 'Import done: 14 lines were posted', true],
  ['Parcel by express was booked', 'Parcel by freight was booked', true],
  ['Receipt 17 saved: (12.50), thanks', 'Receipt 208 saved: 1,300.00, thanks', true],
  ['Document 51 was posted', 'Document 52 was not posted', false],
  ['Asiento KD-4793 registrado', 'Asiento KD-11 no registrado', false],
])('the check for "%s" finds "%s": %s', (recorded, shown, holds) => {
  const lines = [{ text: shown, sure: true, box: { x: 0, y: 0, width: 300, height: 12 } }];
  expect(findShown(lines, { parts: wordingOf(recorded).split(ANY_TEXT) }).length > 0).toBe(holds);
});
