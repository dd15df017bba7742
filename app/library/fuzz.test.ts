import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Ledger } from '../batch/ledger/ledger.ts';
import { RepriseError } from '../desktop/errors.ts';
import { installedFile } from '../desktop/installation.ts';
import { SEEDED } from '../flow/testing/arbitraries.ts';
import { htmlReport } from '../trace/html-report.ts';
import { junitReport } from '../trace/junit.ts';
import { lastFrame, outcomeOf } from '../trace/model.ts';
import { joinBands, packBand } from '../trace/png-bands.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { openTrace } from '../trace/trace.ts';
import { readSettings } from './settings.ts';

const saved = (name) => readFileSync(installedFile('app', 'library', 'fixtures', '0.1.0', name));

/** The file is read, or refused in words for the analyst. Any other error fails. */
function survives(name, contents, read, numRuns = SEEDED.numRuns / 3) {
  const folder = scratchFolder();
  const attempt = async (content) => {
    writeFileSync(join(folder, name), content);
    await read(join(folder, name), folder).catch((error) => {
      if (!(error instanceof RepriseError)) throw error;
      expect(error.code).toMatch(/INVALID_ARGS|NEWER_FORMAT/);
      expect(error.message).toContain(name);
      expect(error.message).not.toMatch(/out of range|undefined|\[object/);
    });
  };
  return fc.assert(fc.asyncProperty(contents, attempt), { ...SEEDED, numRuns });
}

/** With a few bytes changed at these places, and perhaps cut short. */
const withBytesChanged = (bytes, places = fc.nat(bytes.length - 1)) =>
  fc
    .tuple(
      fc.array(fc.tuple(places, fc.constantFrom(0, 1, 10, 34, 0x7f, 0xff)), { maxLength: 4 }),
      fc.option(places, { nil: undefined, freq: 2 }),
    )
    .map(([changes, end]) => {
      const copy = Buffer.from(bytes);
      for (const [at, value] of changes) copy[at] = value;
      return copy.subarray(0, end);
    });

const ODD_VALUES = [undefined, null, true, -1, 0.5, 1e300, '', 'constructor', '__proto__', [], [null], {}];

/** JSON lines in which one value, at any depth, is another. */
function withValueChanged(text) {
  const values = text
    .trim()
    .split(/\n(?=\{)/)
    .map((line) => JSON.parse(line));
  const printed = (replacer) => values.map((value) => `${JSON.stringify(value, replacer) ?? ''}\n`).join('');
  let count = 0;
  printed((_, value) => (count++, value));
  return fc
    .tuple(fc.noBias(fc.nat(count - 1)), fc.constantFrom(...ODD_VALUES))
    .map(([chosen, odd]) => printed((_, value) => (chosen-- === 0 ? odd : value)));
}

const damaged = (bytes) => fc.oneof(withBytesChanged(bytes), withValueChanged(String(bytes)));

async function useTrace(file) {
  const trace = openTrace(file);
  junitReport([{ name: 'a', result: outcomeOf(trace.model) }]);
  await htmlReport(trace);
  await trace.reading(lastFrame(trace.model)?.reading ?? '');
}

test("a trace whose zip's headers are damaged opens or is refused", () => {
  const bytes = saved('blocked.trace.zip');
  const headers = [...bytes.toString('latin1').matchAll(/PK[^][^]/g)].map(({ index }) => index);
  const inHeader = fc.tuple(fc.constantFrom(...headers), fc.nat(45)).map(([start, offset]) => start + offset);
  return survives('run.zip', withBytesChanged(bytes, inHeader), useTrace, SEEDED.numRuns / 10);
});

test('a trace whose events, frames or readings hold odd values opens or is refused', () => {
  const files = unzipSync(saved('blocked.trace.zip'));
  const changed = Object.keys(files)
    .filter((name) => /\.jsonl?$/.test(name))
    .map((name) =>
      withValueChanged(strFromU8(files[name])).map((text) =>
        zipSync({ ...files, [name]: strToU8(text) }, { level: 0 }),
      ),
    );
  return survives('run.zip', fc.oneof(...changed), useTrace, SEEDED.numRuns / 10);
});

test('a damaged batch journal opens or is refused', () =>
  survives('journal.jsonl', damaged(saved('batch-journal.jsonl')), (_, folder) => Ledger.read(folder)));

test('damaged settings open or are refused', () =>
  survives('settings.json', damaged(saved('settings.json')), (_, folder) => readSettings(folder)));

test('bands of any pixels, in any order, are a PNG of those pixels', () => {
  const bands = fc.integer({ min: 1, max: 1200 }).chain((width) => {
    const band = fc
      .tuple(fc.integer({ min: 1, max: 5 }), fc.uint8Array({ minLength: 1, maxLength: 9 }))
      .map(([rows, pattern]) => Buffer.alloc(rows * width * 4, pattern));
    return fc.tuple(fc.constant(width), fc.array(band, { minLength: 1, maxLength: 4 }));
  });
  const comesBack = async ([width, pixels]) => {
    const png = joinBands(width, await Promise.all(pixels.map((band) => packBand(band, width))));
    return (await sharp(png, { failOn: 'warning' }).raw().toBuffer()).equals(Buffer.concat(pixels));
  };
  return fc.assert(fc.asyncProperty(bands, comesBack), { ...SEEDED, numRuns: SEEDED.numRuns / 10 });
});
