import { expect, test } from 'vitest';
import { parseKeyPress } from '../../flow/keys.ts';
import { revealsText, keptOldText } from './targets/legibility.ts';
import { typedBy } from './keyboard/line-editor.ts';
import { statesSuccess } from './outcome/phrases.ts';

/** Keys that type nothing stand in braces. */
const keysOf = (script) =>
  [...script.matchAll(/\{(.+?)\}|./gu)].map(([text, name]) =>
    name ? { ...parseKeyPress(name), text: '' } : { key: text, modifiers: [], text },
  );

test.each([
  ['Acmx{Backspace}e', 'Acme'],
  ['Mller{Home}{Right}ü{End}!', 'Müller!'],
  ['wrong{Ctrl+A}right', 'right'],
  ['one two{Ctrl+Backspace}2', 'one 2'],
  ['abc{Shift+Left}{Shift+Left}x', 'ax'],
  ['abc{Home}{Delete}', 'bc'],
  ['😀a{Backspace}{Backspace}{Backspace}b', 'b'],
])('%s leaves %s', async (script, text) => {
  expect((await typedBy(keysOf(script))).text).toBe(text);
});

test.each([
  ['ACME TOOLS', 'Acme Tools', true],
  ['P0-773l', 'PO-7731', true],
  ['1,234.50', '1234.5', true],
  ['ry/long/path/name.txt', '/a/very/long/path/name.txt', true],
  ['5', '5', true],
  ['••••', '0000', false],
  ['*****', '*****', false],
  ['Pass', 'Password123', false],
  ['Kim', 'k7Qz4826', false],
])('%s shows %s: %s', (shown, typed, expected) => {
  expect(revealsText(shown, typed)).toBe(expected);
});

test.each([
  ['Order', 'Order 55', '55', true],
  ['old.txt', 'new.txt', 'new', true],
  ['Untitled 1', 'notes', 'notes', false],
  ['0.00', '12.50', '12.5', false],
])('from %s to %s by typing %s keeps old text: %s', (before, after, typed, expected) => {
  expect(keptOldText(before, after, typed)).toBe(expected);
});

test('a word of success counts only where the program states it', () => {
  const lines = [
    'Order saved',
    'Order not saved',
    'Is it saved?',
    'Keep this format to be sure that the file is saved.',
    'The period is closed, so the claim could not be posted',
    'Error: claim 7 was already posted',
    'Claim rejected',
    'Booking saved. You will get a mail.',
  ];
  expect(lines.map(statesSuccess)).toEqual([true, false, false, false, false, false, true, true]);
});
