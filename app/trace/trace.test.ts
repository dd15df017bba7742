import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { outcomeOf } from './model.ts';
import { frameWithDot, scratchFolder, startTrace, stepResult } from './testing/sample-run.ts';
import { openTrace } from './trace.ts';

const box = { x: 1, y: 2, width: 30, height: 10 };
const lines = [{ text: 'Submit', box, words: [], confidence: 0.99, sure: true }];
const started = { type: 'step-started', call: 1, path: 'steps.0', intent: 'Press the "Submit" button' } as const;
const shows = (frame) => ({ type: 'frame', call: 1, moment: 'before', frame, lines }) as const;
const pixelsOf = async (png) => new Uint8Array(await sharp(png, { failOn: 'warning' }).raw().toBuffer());

function saved(bytes) {
  const file = join(scratchFolder(), 'other.zip');
  writeFileSync(file, bytes);
  return file;
}

async function finishedTrace(frames = [frameWithDot(3), frameWithDot(99)]) {
  const run = startTrace();
  const result = stepResult(started.intent);
  run.hear(started, ...frames.map(shows), { type: 'step-ended', call: 1, result });
  run.hear({
    type: 'run-ended',
    result: { status: 'passed', durationMs: 20, outputs: { number: '7' }, steps: [result] },
  });
  await run.writer.close();
  return run;
}

describe('a trace', () => {
  it('opens with the model that the live run had', async () => {
    const { file, writer } = await finishedTrace();
    const trace = openTrace(file);
    expect(trace.model).toEqual(writer.trace.model);
    expect(trace.flowText()).toContain('Press the "Submit" button');
    expect(await trace.reading(trace.model.steps[0].frames[0].reading)).toEqual([
      { text: 'Submit', box, confidence: 0.99, sure: true },
    ]);
  });

  it('gives back every frame pixel for pixel', async () => {
    const frames = [frameWithDot(3), frameWithDot(99), frameWithDot(0, 700, 33), frameWithDot(40), frameWithDot(3)];
    const trace = openTrace((await finishedTrace(frames)).file);
    for (const [index, { name }] of trace.model.steps[0].frames.entries()) {
      expect(Buffer.compare(await pixelsOf(await trace.frame(name)), frames[index].data)).toBe(0);
    }
  });

  it('stores the pixels that frames share once', async () => {
    const one = statSync((await finishedTrace([frameWithDot(3)])).file).size;
    const twenty = statSync(
      (await finishedTrace(Array.from({ length: 20 }, (_, index) => frameWithDot(index % 2)))).file,
    ).size;
    expect(twenty).toBeLessThan(2 * one);
  });

  it('is a zip of plain files that other tools read, and opens after they pack it again', async () => {
    const files = unzipSync(readFileSync((await finishedTrace()).file));
    const picture = Object.keys(files).find((name) => name.endsWith('.png'));
    expect(await pixelsOf(files[picture])).toEqual(frameWithDot(3).data);
    expect(openTrace(saved(zipSync(files))).model.result.outputs).toEqual({ number: '7' });
  });

  it('opens wherever a kill cut it off, and never as passed', async () => {
    const bytes = readFileSync((await finishedTrace()).file);
    const file = saved('');
    for (let length = 400; length < bytes.indexOf('"run-ended"'); length += 211) {
      writeFileSync(file, bytes.subarray(0, length));
      expect(outcomeOf(openTrace(file).model).status).toBe('stopped');
    }
  });

  it('shows a commit that was in flight at the kill as uncertain, with its picture', async () => {
    const { file, writer, hear } = startTrace();
    hear(started, shows(frameWithDot(3)));
    await writer.journal({ key: 'steps.0', intent: started.intent, state: 'sending' });
    const trace = openTrace(file);
    expect(outcomeOf(trace.model)).toMatchObject({ status: 'uncertain', steps: [{ status: 'uncertain' }] });
    expect(await trace.frame(trace.model.steps[0].frames[0].name)).toBeDefined();
    await writer.close();
  });

  it('loses a value that proves to be a secret, from what was already written too', async () => {
    const { file, writer, hear } = startTrace(
      'name: In\nwindow: Desk\nsteps:\n  - Type tulip-99 into the "Code" field\n',
    );
    hear({ ...started, intent: 'Type tulip-99 into the "Code" field' });
    writer.purge('tulip-99');
    expect(readFileSync(file).includes('tulip')).toBe(false);
    expect(openTrace(file).model.steps).toHaveLength(1);
    hear({ type: 'log', call: 1, message: 'Typed tulip-99' });
    await writer.close();
    expect(readFileSync(file).includes('tulip')).toBe(false);
    expect(openTrace(file).flowText()).toContain('Type ${secret} into');
    expect(openTrace(file).model).toEqual(writer.trace.model);
  });
});

describe('a file that is no usable trace', () => {
  const header = (version) =>
    strToU8(JSON.stringify({ format: 'reprise-trace', version, id: 'a', startedAt: '', flowName: '', release: '' }));

  it.each([
    ['empty', new Uint8Array(), /it is empty/],
    ['text', strToU8('name: a flow, not a trace, and long enough'), /not a zip/],
    ['another zip', zipSync({ 'a.txt': strToU8('a') }), /no trace\.json/],
    ['newer', zipSync({ 'trace.json': header(3) }), /newer Reprise \(format 3/],
    ['escaping', zipSync({ 'trace.json': header(1), '../outside': strToU8('a') }), /path outside itself/],
    [
      'wrongly shaped',
      zipSync({ 'trace.json': header(1), 'events/1.jsonl': strToU8('{"type":"log"}') }),
      /an event in it is damaged/,
    ],
  ])('is refused plainly: %s', (_, bytes, message) => {
    expect(() => openTrace(saved(bytes))).toThrow(message);
  });

  it.each([
    [2 ** 31, /expand past the limit/],
    [10, /damaged/],
  ])('is not unpacked past its limit when an entry claims %i bytes', (claim, message) => {
    const bytes = Buffer.from(zipSync({ 'trace.json': header(1), 'events/1.jsonl': new Uint8Array(2 ** 20) }));
    bytes.writeUInt32LE(claim, bytes.lastIndexOf('PK\x01\x02') + 24);
    expect(() => openTrace(saved(bytes))).toThrow(message);
  });

  it('is refused when a byte of its events has changed', async () => {
    const bytes = readFileSync((await finishedTrace()).file);
    bytes.write('X', bytes.indexOf('step-ended'));
    expect(() => openTrace(saved(bytes))).toThrow(/damaged/);
  });
});
