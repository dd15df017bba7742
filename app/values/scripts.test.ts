import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { installedFile } from '../desktop/installation.ts';
import { sameValue } from './compare.ts';
import { exactly } from './reading.ts';
import { inOneScript, isSameLetter } from './scripts.ts';

test.each([
  ['ТОРТ', 'TOPT'],
  ['торт', 'TOPT'],
  ['КЕ-2210', 'KE-2210'],
  ['ΠΕ-77', 'ПЕ-77'],
  ['Τον', 'Tov'],
  ['Наталья', 'НАТАЛЬЯ'],
  ['οδος', 'ΟΔΟΣ'],
  ['Νικος', 'ΝΙΚΟΣ'],
  ['5 µg', '5 μg'],
])('%s is the same value as %s', (typed, shown) => {
  expect(sameValue(typed, exactly(shown))).toBe(true);
});

test.each([
  ['Мой', 'Мои'],
  ['все', 'всё'],
  ['πότε', 'ποτέ'],
  ['νόμος', 'νομος'],
  ['5 μg', '5 mg'],
  ['З-12', '3-12'],
])('%s is another value than %s', (typed, shown) => {
  expect(sameValue(typed, exactly(shown))).toBe(false);
});

test('letters of a label match in any case and script, and Greek capitals need no accent', () => {
  const same = (pairs: string) => pairs.split(' ').filter(([a, b]) => isSameLetter(a, b));
  expect(same('вB ςΣ ςσ ήΗ ΆΑ жЖ ρP')).toHaveLength(7);
  expect(same('йи йИ ёЕ άα μm вb ηh')).toEqual([]);
});

test('the network has a class for each letter, or for its look-alike', () => {
  const classes = JSON.parse(
    readFileSync(installedFile('resources', 'recogniser', 'alphabet-cyrillic-greek.json'), 'utf8'),
  );
  const small = 'абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѓѕќαβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ';
  expect([...inOneScript(small + small.toUpperCase())].filter((letter) => !classes.includes(letter))).toEqual([]);
  expect(inOneScript(classes)).toBe(classes);
});
