import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { loadFlowText } from '../library/flows/flow-file.ts';
import { atStart } from '../player/run/at-start.ts';
import { play } from '../player/play.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { openTrace } from '../trace/trace.ts';
import { continueRow } from './continue-row.ts';
import { runBatch } from './run-batch.ts';

vi.mock('../player/play.ts', () => ({ play: vi.fn() }));
vi.mock('../player/run/at-start.ts', () => ({ atStart: vi.fn() }));
vi.setConfig({ testTimeout: 60_000 });

const FLOW = `name: Book
window: Desk
params: [{ name: guest, default: Demo }, { name: room, default: '1' }]
steps:
  - Type \${guest} into the "Guest" field
  - Press the "Save" button
  - Type \${room} into the "Room" field
  - Press the "Confirm" button
`;

/** The player is replaced by one that sends steps 1 and 3 as commits, and halts at `desk.broken`. */
function bookings(rows = 'guest\nIngrid\nOle') {
  const home = scratchFolder();
  vi.stubEnv('DISPLAY', '');
  vi.stubEnv('XDG_RUNTIME_DIR', scratchFolder());
  const desk = { broken: 2, unanswered: -1, movesOn: false, sent: [], starts: [] };
  vi.mocked(atStart).mockImplementation(async () => ({ ready: true, filled: desk.movesOn ? [] : ['Guest'] }));
  vi.mocked(play).mockImplementation(async (_flow, _engine, { from = 'steps.0', values, earlier, journal }) => {
    const end = (status) => ({ status, durationMs: 1, outputs: {}, steps: [] });
    desk.starts.push(`${values.guest} at ${from}`);
    for (let step = Number(from.split('.')[1]); step < 4; step++) {
      const key = `steps.${step}`;
      if (step === desk.broken) return end('blocked');
      if (step % 2 === 0 || earlier.sent.includes(key)) continue;
      await journal.write({ key, intent: key, state: 'sending' });
      desk.sent.push(step === 1 ? values.guest : `${values.guest} in ${values.room}`);
      if (step === desk.unanswered) return end('uncertain');
      await journal.write({ key, intent: key, state: 'confirmed' });
    }
    return end('passed');
  });
  const [engine, data] = [{ desktop: {} }, join(home, 'guests.csv')];
  const loaded = loadFlowText(FLOW, join(home, 'book.flow.yaml'));
  writeFileSync(data, rows);
  return {
    desk,
    data,
    run: (mode, more = {}) => runBatch(engine, loaded, { home, data, mode, values: { room: '214' }, ...more }),
    goOn: ({ trace }, from, more = {}) => continueRow(engine, loaded, openTrace(trace), { home, from, ...more }),
  };
}

describe('a row that is continued', () => {
  it('saves its own values once, and the journal and the results know of it', async () => {
    const { desk, run, goOn } = bookings();
    const { rows, results } = await run('new');
    desk.broken = 3;
    const second = await goOn(rows[0], 'steps.0');
    await expect(goOn(rows[0], 'steps.2')).rejects.toThrow(/not the latest run of row 1/);
    desk.broken = -1;
    const third = await goOn(second, 'steps.0');
    expect(third.status).toBe('passed');
    expect(readFileSync(results, 'utf8')).toMatch(/Ingrid,passed[^]*Ole,pending/);
    await expect(goOn(third, 'steps.3')).rejects.toThrow(/has passed/);
    await run('resume', { retryFailed: true });
    expect(desk.sent).toEqual(['Ingrid', 'Ingrid in 214', 'Ole', 'Ole in 214']);
  });

  it('keeps a value that was given for every row over its column', async () => {
    const { desk, run, goOn } = bookings('guest,room\nIngrid,7');
    const { rows } = await run('new');
    desk.broken = -1;
    await goOn(rows[0], 'steps.2');
    expect(desk.sent).toEqual(['Ingrid', 'Ingrid in 214']);
  });

  it('starts over when a later row has used the form', async () => {
    const { desk, run, goOn } = bookings();
    Object.assign(desk, { broken: 1, movesOn: true });
    const { rows } = await run('new');
    desk.broken = -1;
    expect((await goOn(rows[0], 'steps.1')).status).toBe('passed');
    expect(desk.starts.at(-1)).toBe('Ingrid at steps.0');
    expect(desk.sent).toEqual(['Ingrid', 'Ingrid in 214']);
  });

  it('is found where it has moved to in the spreadsheet, and refused once it has changed', async () => {
    const { desk, data, run, goOn } = bookings();
    desk.broken = 1;
    const { rows } = await run('new');
    desk.broken = -1;
    writeFileSync(data, 'guest\nIngeborg\nOle');
    await expect(goOn(rows[0], 'steps.1')).rejects.toThrow(/Row 1 has changed/);
    writeFileSync(data, 'guest\nOle\nIngrid');
    await goOn(rows[0], 'steps.1');
    expect(desk.sent).toEqual(['Ingrid', 'Ingrid in 214']);
  });

  it.each([
    [[], 'uncertain', ['Ingrid', 'Ingrid in 214']],
    [['steps.1'], 'passed', ['Ingrid', 'Ingrid', 'Ingrid in 214']],
  ])('stays uncertain unless a person has its open commit sent again: %j', async (again, status, sent) => {
    const { desk, run, goOn } = bookings();
    desk.unanswered = 1;
    const { rows } = await run('new');
    Object.assign(desk, { broken: -1, unanswered: -1 });
    expect([(await goOn(rows[0], 'steps.1', { again })).status, desk.sent]).toEqual([status, sent]);
  });
});
