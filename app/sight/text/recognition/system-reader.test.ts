import { expect, test, vi } from 'vitest';
import { UNKNOWN } from './alphabet.ts';
import { readsAs } from '../sureness.ts';
import { systemReader, withSystemScripts } from './system-reader.ts';

const dark = { width: 200, height: 60, data: new Uint8Array(200 * 60 * 4).fill(20) };
const latin = { text: 'Order 4500027611', box: { x: 10, y: 5, width: 100, height: 16 }, sure: true };
const foreign = { text: `${UNKNOWN.repeat(3)}a 4711`, box: { x: 10, y: 30, width: 100, height: 16 }, sure: false };
const reader = { read: async () => [latin, foreign] };
const word = (text, x, width) => ({ text, box: { x, y: 24, width, height: 32 } });
const systemThatReads = (...words) => ({ read: vi.fn(async () => words) });

test('only a line in an unknown script goes to the system, once, and comes back unsure and in its place', async () => {
  const system = systemThatReads(word('Заказ', 24, 100), word('4711', 144, 80));
  const helped = withSystemScripts(reader, system);
  await helped.read(dark);
  const [first, second] = await helped.read(dark);
  expect(first).toBe(latin);
  expect(second).toMatchObject({ text: 'Заказ 4711', sure: false, box: foreign.box });
  expect(second.words[1]).toMatchObject({ sure: false, box: { x: 70, y: 30, width: 40, height: 16 } });
  expect(readsAs(second.words[1], '4711').margin).toBeLessThan(1);
  expect(system.read).toHaveBeenCalledOnce();
  expect([...system.read.mock.calls[0][0].data.subarray(0, 4)]).toEqual([235, 235, 235, 255]);
});

test('Japanese is not parted into single characters', async () => {
  const system = systemThatReads(word('注', 24, 30), word('文', 54, 30), word('する', 84, 60), word('12', 160, 40));
  expect((await withSystemScripts(reader, system).read(dark))[1].text).toBe('注文する 12');
});

test('a Latin guess at another script is dropped', async () => {
  const lines = await withSystemScripts(reader, systemThatReads(word('3aKa3', 24, 100))).read(dark);
  expect(lines).toEqual([latin, foreign]);
});

test('a fault changes no reading and is not tried again, unless the system was asked for by name', async () => {
  const system = { read: vi.fn().mockRejectedValue(new Error('died')) };
  const helped = withSystemScripts(reader, system);
  expect([await helped.read(dark), await helped.read(dark)]).toEqual(Array(2).fill([latin, foreign]));
  expect(system.read).toHaveBeenCalledOnce();
  await expect(systemReader(reader, system).read(dark)).rejects.toThrow('died');
});
