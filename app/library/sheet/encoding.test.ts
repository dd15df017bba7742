import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { read, sheetOf } from '../testing/sheets.ts';

const cellsOf = (text) => text.split('\n').map((line) => line.split(';'));
const POLISH = 'Klient;Miasto;Opis\nPaweł Zieliński;Łódź;opłata za przewóz\nPiekarnia Żuraw;Poznań;sprzedaż części';

it.each([
  ['windows-1250', POLISH],
  ['windows-1252', 'Kunde;Ort;Text\nBäckerei Schröder;Gießen;Gebühr für die Lieferung in €'],
  ['ISO-8859-1', 'Client;Ville;Libellé\nFrançois Noël;Nîmes;frais de dépôt et de livraison'],
  ['windows-1251', 'Клиент;Описание\nИван Петров;оплата за доставку по договору'],
  ['UTF-8', 'The thing;And the other\nIn the café of the town;at the end of the meeting'],
  ['ASCII', 'a;b\n1;2'],
])('finds and names %s', async (encoding, text) => {
  const { readAs, columns, rows } = await sheetOf(iconv.encode(text, encoding));
  expect([readAs.encoding, [columns, ...rows.map(({ cells }) => cells)]]).toEqual([encoding, cellsOf(text)]);
});

it('is not misled by a long start in plain ASCII', async () => {
  const text = `Klient;Miasto;Opis\n${'1;2;3\n'.repeat(5000)}${POLISH.replace(/.*\n/, '')}`;
  expect(await read(iconv.encode(text, 'windows-1250'))).toEqual(cellsOf(text));
});

it.each([
  ['windows-1250', 'customer;city\nAcme;Łódź\nBolt;Poznań'],
  ['windows-1250', 'Klient;Opis\nJan Bąk;naprawa i przegląd roczny'],
])('asks where it is unsure, and then reads %s', async (encoding, text) => {
  const bytes = iconv.encode(text, encoding);
  await expect(read(bytes)).rejects.toThrow(/is not clear.*--encoding/);
  expect(await read(bytes, { encoding })).toEqual(cellsOf(text));
});

it('refuses an encoding that does not exist, or does not fit', async () => {
  const bytes = iconv.encode(POLISH, 'windows-1250');
  await expect(read(bytes, { encoding: 'polish' })).rejects.toThrow(/"polish" is not an encoding/);
  await expect(read(bytes, { encoding: 'utf-8' })).rejects.toThrow(/some of it is not utf-8/);
});
