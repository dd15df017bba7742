import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { runBatch } from '../../batch/run-batch.ts';
import { readFlow } from '../../flow/read.ts';
import { fakeDesk, windowOf } from '../../player/workflow/testing/fake-desk.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { earlierRun } from './earlier-run.ts';
import { exportFlow } from '../export/export-flow.ts';
import { loadFlowFile, loadFlowText } from '../flows/flow-file.ts';
import { summarize } from '../flows/flow-summary.ts';
import { runFlow } from './run-flow.ts';
import { readSheet } from '../sheet/read-sheet.ts';

beforeEach(() => {
  vi.stubEnv('DISPLAY', '');
  vi.stubEnv('XDG_RUNTIME_DIR', scratchFolder());
});

/** A till with a button for each of A to D. `posted` is its own record; it answers unless the button is in `silent`. */
function till() {
  const node = (handle, role, name, children = []) => ({ handle, role, name, children, enabled: true, visible: true });
  const [status, ledger] = [node(2, 'text', 'Ready'), node(3, 'text', 'Ledger:')];
  const buttons = [...'ABCD'].map((name, at) => node(10 + at, 'button', name));
  const desk = fakeDesk([windowOf('w', 'Till')], { w: node(1, 'window', 'Till', [status, ledger, ...buttons]) });
  const state = { posted: [], silent: [], lost: [] };
  desk.onCommand = ({ name }) => {
    if (state.lost.includes(name)) return;
    state.posted.push(name);
    ledger.name += ` ${name}`;
    if (!state.silent.includes(name)) status.name = `Done ${name}`;
  };
  const home = scratchFolder();
  const write = (name, content) =>
    writeFileSync(join(home, name), typeof content === 'string' ? content : JSON.stringify(content));
  const load = (flow) =>
    loadFlowText(
      JSON.stringify({ name: 'Main', window: 'Till', defaults: { timeout: '80ms' }, ...flow }),
      join(home, 'main.flow.yaml'),
    );
  const run = (flow, request) => runFlow(desk.engine, load(flow), { home, folder: home, ...request });
  const goOn = async ({ trace }, flow, from) =>
    run(flow, { from, earlier: await earlierRun(home, trace, load(flow).flow, from) });
  return Object.assign(state, { desk, home, write, load, run, goOn });
}

const shows = (text) => ({ type: 'ElementFound', selector: `>> [role=text][name~=${text}]` });
const post = (name, more) => ({
  do: { type: 'Invoke', selector: `>> [role=button][name=${name}]` },
  expect: shows(`Done ${name}`),
  commit: true,
  ...more,
});
const eachRow = (...steps) => ({ foreach: { rows: 'list.csv', key: 'Key', steps } });

describe('a loop over rows', () => {
  it('takes either branch of a condition', async () => {
    const { write, run, posted } = till();
    write('list.csv', 'Key,Due date\nA,2027-01-05\nB,2999-01-01\nC,\n');
    const when = {
      when: '${each.Due date} is before 2027-02-01',
      steps: [post('${each.Key}')],
      else: ['Remember the value ${each.key} as kept'],
    };
    const { result } = await run({ steps: [eachRow(when)] });
    expect([result.status, posted, result.outputs]).toEqual(['passed', ['A'], { kept: 'C' }]);
  });

  it('compares with today on a day whose own date reads two ways, and halts at a cell that does', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 0, 2), shouldAdvanceTime: true });
    const { write, run, posted } = till();
    write('list.csv', 'Key,Due\nA,2026-12-28\nB,2027-01-20\nC,01/08/27\n');
    const overdue = { when: '${each.Due} is before ${today}', steps: [post('${each.Key}')] };
    const { result, trace } = await run({ steps: [eachRow(overdue)] }).finally(() => vi.useRealTimers());
    expect([result.status, posted, trace.model.steps.at(-1).row]).toEqual(['error', ['A'], 'C']);
    expect(result.reason).toContain('"01/08/27" is ambiguous');
  });

  it.each([
    ['Key,N\nA,1\nB,2\nA,3\n', /Rows 1 and 3 both have/],
    ['Key,N\nA,1\n,2\nB,3\n', /Row 2 has no "Key"/],
    ['Code,N\nA,1\n', /no "Key" column/],
  ])('refuses %j before any action', async (rows, message) => {
    const { write, run, posted } = till();
    write('list.csv', rows);
    expect((await run({ steps: [eachRow(post('${each.Key}'))] })).result).toMatchObject({
      status: 'blocked',
      reason: expect.stringMatching(message),
    });
    expect(posted).toEqual([]);
  });

  it.each(['steps.0', 'steps.0.steps.0'])(
    'is continued from %s over a list that has changed, with none twice',
    async (from) => {
      const { write, run, goOn, posted, silent } = till();
      const flow = { steps: [eachRow(post('${each.Key}'))] };
      write('list.csv', 'Key,N\nA,1\nB,2\nC,3\n');
      silent.push('B');
      const halted = await run(flow);
      expect(halted.result.status).toBe('uncertain');
      write('list.csv', 'Key,N\nD,4\nC,3\nB,2\nA,1\n');
      expect((await goOn(halted, flow, from)).result.status).toBe('passed');
      expect(posted).toEqual(['A', 'B', 'D', 'C']);
    },
  );
});

describe('a flow that runs another', () => {
  const called = {
    name: 'Post one',
    window: 'Till',
    defaults: { timeout: '80ms' },
    params: ['key'],
    steps: [post('${key}'), 'Remember the value ${lower(key)} as last'],
  };
  const call = (value) => `Run the flow "Post one" with "${value}" as key`;

  it('gives it values, takes its outputs, and repeats none of its commits after an edit', async () => {
    const { write, run, goOn, posted, silent } = till();
    write('other.flow.yaml', called);
    silent.push('B');
    const halted = await run({ steps: [call('A'), call('B'), call('C')] });
    expect(halted.result).toMatchObject({ status: 'uncertain', outputs: { last: 'a' } });
    write('other.flow.yaml', { ...called, steps: ['Remember the value 1 as one', ...called.steps] });
    const { result } = await goOn(
      halted,
      { steps: ['Remember the value 1 as two', call('A'), call('B'), call('C')] },
      'steps.0',
    );
    expect([result.status, result.outputs.last, posted]).toEqual(['passed', 'c', ['A', 'B', 'C']]);
  });

  it.each([
    [{ ...called, name: 'Post ones' }, /no flow "Post one".*Did you mean "Post ones"/],
    [{ ...called, steps: [call('A')] }, /may not run itself/],
    [{ ...called, params: ['key', 'more'] }, /needs a value for "more"/],
  ])('is refused before the start where that one cannot be run', async (other, message) => {
    const { write, run, posted } = till();
    write('other.flow.yaml', other);
    await expect(run({ steps: [post('D'), call('A')] })).rejects.toThrow(message);
    expect(posted).toEqual([]);
  });

  it('is exported with it, less its password, and runs elsewhere', async () => {
    const [here, there] = [till(), till()];
    const signIn = { do: 'Type hunter2222 into the "Password" field', disabled: true };
    here.write('other.flow.yaml', { ...called, steps: [...called.steps, signIn] });
    const out = join(there.home, 'shared.flow.yaml');
    await exportFlow(here.load({ steps: [call('A')] }), out, here.desk.engine, {}, here.home);
    const shared = await loadFlowFile(out);
    expect(shared.text).not.toContain('hunter2222');
    expect(summarize(shared.flow).sections.map(({ title }) => title)).toContain('Post one: The task');
    await runFlow(there.desk.engine, shared, { home: there.home, environment: { password: 'x' } });
    expect(there.posted).toEqual(['A']);
  });
});

describe('verify', () => {
  const flow = (more) => ({
    params: ['key'],
    steps: [post('${key}', more)],
    verify: [{ assert: { type: 'ElementHasText', selector: '>> [name^=Ledger]', pattern: { contains: ' ${key}' } } }],
  });

  it('settles an uncertain commit as stored only where it finds the record', async () => {
    const { run, posted, silent, lost } = till();
    silent.push('A');
    lost.push('B');
    const statusOf = async (key) => (await run(flow(), { values: { key } })).result.status;
    expect([await statusOf('A'), await statusOf('B'), posted]).toEqual(['passed', 'uncertain', ['A']]);
  });

  it('catches a banner that lies, when asked', async () => {
    const { desk, run } = till();
    desk.onCommand = () => void (desk.trees.w.children[0].name = 'Done A');
    expect((await run(flow({ verify: true }), { values: { key: 'A' } })).result).toMatchObject({
      status: 'uncertain',
      reason: expect.stringMatching(/did not find/),
    });
  });

  it('may not store anything', () => {
    const { findings } = readFlow(
      'name: a\nwindow: b\nsteps: [Click "Go"]\nverify:\n  - Press the "Save" button\n  - page shows x\n',
    );
    expect(findings).toContainEqual(expect.objectContaining({ line: 5, severity: 'error' }));
  });
});

describe('files', () => {
  const tables = {
    list: {
      columns: ['No', 'Note'],
      rows: [
        { No: '007', Note: '=1+1' },
        { No: '-5.00', Note: 'a,"b"' },
      ],
    },
  };
  const earlier = { outputs: {}, sent: [], values: {}, lost: [], secrets: [], tables };

  it('saves a table as text, and over a file only when told to', async () => {
    const { home, run } = till();
    const save = async (sentence) =>
      (
        await run(
          { steps: [`Save \${captured.list} to ${sentence}`, { do: 'Remember the value 1 as list', disabled: true }] },
          { earlier },
        )
      ).result;
    expect((await save('"a.xlsx"')).outputs.list).toEqual(tables.list.rows);
    expect((await readSheet(join(home, 'a.xlsx'), {})).rows.map(({ cells }) => cells)).toEqual(
      tables.list.rows.map(Object.values),
    );
    await save('"a.csv"');
    expect(readFileSync(join(home, 'a.csv'), 'utf8')).toBe('\ufeffNo,Note\r\n007,"\'=1+1"\r\n-5.00,"a,""b"""\r\n');
    expect([(await save('"a.csv"')).status, (await save('"a.csv", replacing it')).status]).toEqual([
      'blocked',
      'passed',
    ]);
  });

  it('goes through a folder, and keeps a value inside its own part of a path', async () => {
    const { home, write, run } = till();
    mkdirSync(join(home, 'in'));
    for (const name of ['a.PDF', 'b.pdf.crdownload', 'c.txt']) write(`in/${name}`, 'x');
    const steps = [{ foreach: { files: 'in/*.pdf', steps: ['Move the file "${each.path}" to "done/${to}"'] } }];
    await run({ params: ['to'], steps }, { values: { to: '../2027/1' } });
    expect(['done/.._2027_1/a.PDF', 'in/a.PDF', 'in/c.txt'].map((name) => existsSync(join(home, name)))).toEqual([
      true,
      false,
      true,
    ]);
  });

  it('waits until a download is whole, and passes over older files', async () => {
    const { home, write, run } = till();
    mkdirSync(join(home, 'down'));
    write('down/old.csv', 'x');
    // A file's times come from a coarser clock than the run's.
    await sleep(30);
    const steps = [
      'Wait for a download in "down" and remember it as report',
      'Rename the file "${captured.report}" to "March"',
    ];
    const listener = ({ message }) =>
      message === 'Waiting for a download' && setTimeout(write, 30, 'down/new.csv', 'y');
    const { result } = await run({ steps }, { listener });
    expect(readFileSync(result.outputs.report, 'utf8')).toBe('y');
    expect(result.outputs.report).toBe(join(home, 'down', 'March.csv'));
  });
});

it('keeps today for a batch and its resume', async () => {
  const { desk, home, write, load } = till();
  write('rows.csv', 'key\nA\nB\n');
  const loaded = load({
    params: ['key'],
    steps: ['Remember the value "${today as YYYY-MM-DD}" as day', post('${key}')],
  });
  const batch = (more) => runBatch(desk.engine, loaded, { home, data: join(home, 'rows.csv'), ...more });
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2027, 0, 31, 23), shouldAdvanceTime: true });
  await batch({ mode: 'new', only: [1] });
  vi.setSystemTime(new Date(2027, 1, 1, 8));
  const { rows } = await batch({ mode: 'resume' }).finally(vi.useRealTimers);
  expect(rows.map(({ outputs }) => outputs.day)).toEqual(['2027-01-31', '2027-01-31']);
});

it.each(['${today + 30 dais}', '${net * 1,19}', '${today as never}', '${today + 1 day', '${}'])(
  '%s is a lint error at its step',
  (text) => {
    const { flow, findings } = readFlow(`name: a\nwindow: b\nsteps:\n  - Type ${text} into the "Due" field\n`);
    expect([flow, findings[0]?.line]).toEqual([undefined, 4]);
  },
);
