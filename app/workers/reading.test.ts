import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { onnxRuntime } from '../../native/portable/onnx.ts';
import { blackOut } from '../desktop/frame.ts';
import { encloses, grow, rightOf } from '../desktop/geometry.ts';
import { installedFile } from '../desktop/installation.ts';
import { readsAs } from '../sight/text/sureness.ts';
import { openReader } from './reading.ts';

/** Chromium's pictures of the pages beside them. */
async function picture(name, jpegQuality?) {
  const file = installedFile('app', 'sight', 'text', 'fixtures', `${name}.png`);
  const source = jpegQuality ? await sharp(file).jpeg({ quality: jpegQuality }).toBuffer() : file;
  const { data, info } = await sharp(source).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

const real = onnxRuntime(1);
const networks = new Map();

/** A new reader, with the models that it loaded and the columns that it gave them. */
async function watchedReader(engine?) {
  const seen = { models: [], columns: 0 };
  const load = async (file) => {
    seen.models.push(file);
    if (!networks.has(file)) networks.set(file, await real.load(file));
    return { run: (input) => ((seen.columns += input.shape[3]), networks.get(file).run(input)) };
  };
  const reader = await openReader({ engine, runtime: { load } });
  seen.columns = 0;
  return { reader, seen };
}

const read = async (bitmap, options?) => (await watchedReader()).reader.read(bitmap, options);
const textsOf = (lines) => lines.map(({ text }) => text);
const plain = (width, height, value) => ({ width, height, data: new Uint8Array(width * height * 4).fill(value) });

function withCopy(bitmap, from, to) {
  const data = new Uint8Array(bitmap.data);
  for (let row = 0; row < from.height; row++) {
    const start = ((from.y + row) * bitmap.width + from.x) * 4;
    data.set(bitmap.data.subarray(start, start + from.width * 4), ((to.y + row) * bitmap.width + to.x) * 4);
  }
  return { ...bitmap, data };
}

const GRID = [
  ['Order', 'Name', 'Date', 'Amount', 'Qty'],
  ['4500027617', 'Łukasz Wójcik', '2024-03-01', '−1.234,50 €', '1'],
  ['PO-00O18', 'Åsa Sørensen', '01.12.2023', '$10.00', '12'],
  ['AB10-7Q', 'José Núñez', '3 Mar 2021', '(£99.95)', '8'],
].flat();
const FORM = [
  ['File', 'View', 'Help', 'Sales order 8080'],
  ['Customer', 'Müller & Söhne GmbH', 'Order no.:', '4500027611', '••••••'],
  ['Search orders...', 'Read only', 'Express'],
  ['Urgent', 'Gift wrap', 'Monthly', 'OK', 'Cancel', 'Submit', 'SO-100234'],
  ['7', '1', '0', '+', '=', '%'],
  GRID,
].flat();

describe('a window', () => {
  test.each(['form', 'form-200', 'form-85'])(
    '%s reads as one line for each label, value, button and cell',
    async (name) => {
      expect(textsOf(await read(await picture(name)))).toEqual(FORM);
    },
  );

  test('its grid survives JPEG at quality 40', async () => {
    expect(textsOf(await read(await picture('form', 40))).slice(-GRID.length)).toEqual(GRID);
  });

  test('words and characters have boxes, in order, within their line', async () => {
    const lines = await read(await picture('form'));
    for (const { box, words } of lines) {
      const boxes = words.flatMap(({ characters }) => characters.map((character) => character.box));
      expect(boxes.every((each) => encloses(box, each))).toBe(true);
      expect(boxes.slice(1).every((each, at) => each.x >= rightOf(boxes[at]))).toBe(true);
    }
    const { words } = lines.find(({ text }) => text === 'Sales order 8080');
    expect(words[2].characters.map(({ box }) => Math.abs(box.width - 10) <= 1)).toEqual([true, true, true, true]);
  });

  test('a caret never becomes a character, wherever it stands', async () => {
    const row = ['Acme', '4500027611', 'Hill', '4', 'REF-11', '••••'];
    expect(textsOf(await read(await picture('carets')))).toEqual([row, row, row, row].flat());
  });

  test('a region gives whole words, with boxes in the whole picture', async () => {
    const form = await picture('form');
    const { box } = (await read(form)).find(({ text }) => text === '4500027617');
    expect(await read(form, { region: grow(box, -20, 0) })).toMatchObject([{ text: '4500027617', box }]);
    expect(await read(form, { region: { x: 5000, y: 0, width: 10, height: 10 } })).toEqual([]);
  });

  test('a closer look finds text that is too faint at first', async () => {
    const twins = await picture('twins');
    const faint = { ...twins, data: twins.data.map((value) => 230 + value * 0.098) };
    expect(textsOf(await read(faint))).not.toContain('4500027611');
    expect(textsOf(await read(faint, { zoom: 2 }))).toContain('4500027611');
  });
});

describe('crowded and dim text', () => {
  const textsAt = async (x, width) =>
    textsOf(await read(await picture('crowded'), { region: { x, y: 0, width, height: 160 } }));

  test('each line of a list is read, though its first letter touches the border', async () => {
    expect(await textsAt(0, 150)).toEqual('Madrid Antwerp Warsaw Milan Athens Munich Vienna Ankara'.split(' '));
  });

  test('blue on black is read by its colour', async () => {
    expect(await textsAt(150, 180)).toEqual(['Batch 5582', 'Ready', 'Press Enter']);
  });
});

describe('Cyrillic and Greek', () => {
  test('look-alikes take the script of their word, line or window, and Latin stays Latin', async () => {
    expect(textsOf(await read(await picture('scripts')))).toEqual(
      [
        ['Надежда Белова', 'Мои края'],
        ['Ελένη Μαυρίδου', 'Файл report.pdf'],
        ['ЗАКАЗ', 'Накладная 4711'],
        ['Марка СОРТ', 'Вес'],
        ['Πεδίο ΤΑΒ', 'Invoice copy'],
        ['Мой край', 'AB-1043'],
      ].flat(),
    );
  });

  test('a word that passes for Latin capitals and digits is read with nothing else to go by', async () => {
    const [line] = await read(await picture('scripts'), { region: { x: 0, y: 66, width: 100, height: 14 } });
    expect(line.text).toBe('ЗАКАЗ');
  });

  test('a code reads as itself in either script', async () => {
    const code = (await read(await picture('scripts'))).at(-1);
    expect(['АВ-1043', 'AB-1043', 'АБ-1043'].map((text) => readsAs(code, text).matches)).toEqual([true, true, false]);
  });
});

describe('sureness', () => {
  test('says that it cannot tell I from l only where the font draws them alike', async () => {
    const [sans, word, serif] = await read(await picture('twins'));
    expect(textsOf([sans, word, serif])).toEqual(['INV-2041', 'Billing', 'INV-2041']);
    expect([sans, serif].map(({ words }) => words[0].characters[0].indistinct)).toEqual([true, undefined]);
    expect(readsAs(sans, 'lNV-2041')).toMatchObject({ matches: true, indistinct: true });
    expect(readsAs(serif, 'lNV-2041').matches).toBe(false);
  });

  test('tells O from 0 in a font where only the zero has a dot', async () => {
    const lines = await read(await picture('twins'));
    expect(lines.slice(5, 7)).toMatchObject([
      { text: 'SO-0O1O0', sure: true },
      { text: 'OX20O7', sure: true },
    ]);
  });

  test('a number leads its neighbours by a wide margin', async () => {
    const number = (await read(await picture('form'))).find(({ text }) => text === '4500027611');
    expect(readsAs(number, '4500027611').margin).toBeGreaterThan(3);
    expect(readsAs(number, '4500027617').margin).toBeLessThan(-3);
  });
});

describe('the second engine', () => {
  test('is not loaded for Latin text', async () => {
    const { reader, seen } = await watchedReader();
    await reader.read(await picture('form'));
    expect(seen.models).toEqual([expect.stringContaining('recogniser.onnx')]);
  });

  test('reads a script that ours lacks, which ours alone marks as unknown', async () => {
    const twins = await picture('twins');
    expect((await read(twins)).at(-1)).toMatchObject({ text: '销售订单', sure: false });
    const { reader } = await watchedReader('reprise');
    expect((await reader.read(twins)).at(-1)).toMatchObject({ text: expect.stringMatching(/^\ufffd+$/), sure: false });
  });

  test('can be pinned', async () => {
    const { reader, seen } = await watchedReader('ppocr');
    expect(textsOf(await reader.read(await picture('twins')))).toEqual(
      expect.arrayContaining(['4500027611', '销售订单']),
    );
    expect(seen.models.at(-1)).toContain('PP-OCRv4');
  });
});

describe('never looking twice', () => {
  test('text that only moved is not read again', async () => {
    const { reader, seen } = await watchedReader();
    const form = await picture('form');
    const { box } = (await reader.read(form)).find(({ text }) => text === 'Sales order 8080');
    seen.columns = 0;
    const lines = await reader.read(withCopy(form, grow(box, 3), { x: 400, y: 240 }));
    expect(textsOf(lines).filter((text) => text === 'Sales order 8080')).toHaveLength(2);
    expect(seen.columns).toBe(0);
  });

  test('reading only what changed gives what a first read would', async () => {
    const wide = sharp(installedFile('app', 'sight', 'text', 'fixtures', 'form.png')).extend({
      right: 400,
      bottom: 400,
      background: 'white',
    });
    const form = { width: 1000, height: 710, data: await wide.ensureAlpha().raw().toBuffer() };
    const [{ reader }, { reader: fresh }] = [await watchedReader('reprise'), await watchedReader('reprise')];
    const place = fc.record({ x: fc.nat(480), y: fc.nat(280) });
    const change = fc.asyncProperty(place, place, fc.integer({ min: 1, max: 110 }), async (from, to, width) => {
      const changed = withCopy(form, { ...from, width, height: 24 }, to);
      await reader.read(form);
      await fresh.read(blackOut(form, [{ x: 0, y: 0, width: 1000, height: 710 }]));
      const [partly, wholly] = [await reader.read(changed), await fresh.read(changed)];
      expect(partly.map(({ text, box }) => ({ text, box }))).toEqual(wholly.map(({ text, box }) => ({ text, box })));
    });
    await fc.assert(change, { seed: 3, numRuns: 12, endOnFailure: true });
  });
});

describe('odd pictures', () => {
  test('blank, transparent and tiny ones hold no text', async () => {
    const { reader } = await watchedReader();
    for (const bitmap of [plain(300, 200, 255), plain(300, 200, 0), plain(1, 1, 9), plain(1, 400, 9), plain(0, 0, 0)]) {
      expect(await reader.read(bitmap)).toEqual([]);
    }
  });

  test('noise of any size is read without a fault, and nothing in it is outside the picture', async () => {
    const { reader } = await watchedReader('reprise');
    const side = fc.integer({ min: 1, max: 90 });
    const noise = fc.asyncProperty(side, side, fc.integer({ min: 2, max: 40 }), async (width, height, rarity) => {
      const data = new Uint8Array(width * height * 4).map((_, at) =>
        (((at >> 2) ** 2 * 7919) % 1009) % rarity ? 255 : 0,
      );
      const lines = await reader.read({ width, height, data });
      expect(lines.every(({ box }) => encloses({ x: 0, y: 0, width, height }, box))).toBe(true);
    });
    await fc.assert(noise, { seed: 1, numRuns: 60 });
  });

  test('truncated and oversized ones are refused by name', async () => {
    const { reader } = await watchedReader();
    await expect(reader.read({ width: 20, height: 20, data: new Uint8Array(100) })).rejects.toThrow(
      'should be 20×20 but holds 100 bytes',
    );
    await expect(reader.read({ width: 9000, height: 9000, data: new Uint8Array(0) })).rejects.toThrow(
      '9000×9000 is too large',
    );
  });
});
