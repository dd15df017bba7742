import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { fakeDesk, windowOf } from '../../player/workflow/testing/fake-desk.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { openTrace } from '../../trace/trace.ts';
import { earlierRun } from './earlier-run.ts';
import { loadFlowText } from '../flows/flow-file.ts';
import { runFlow } from './run-flow.ts';
import { stepAfter } from '../flows/step-places.ts';

vi.setConfig({ testTimeout: 60_000 });

const evaluate = (key, expr, output?) => ({
  intent: `Work out ${expr}`,
  action: { type: 'Eval', key, expr, output },
  expect: { type: 'Always' },
});
/** Stands for typing: the text is added to the output `done`. */
const enter = (text) => evaluate('last', `'${text}'`, 'done');
const HOLD = { manual: 'Carry on' };
const PARAMS = [
  { name: 'town', default: 'Demoville' },
  { name: 'street', default: 'Demo Road' },
];
const OWN = { town: 'Trondheim', street: 'Kongens gate' };

/** Plays with the real player, and reads each run back from its file, as after a restart. */
function library(document) {
  const [home, runtime] = [scratchFolder(), scratchFolder()];
  vi.stubEnv('DISPLAY', '');
  vi.stubEnv('XDG_RUNTIME_DIR', runtime);
  const { engine } = fakeDesk([windowOf('1', 'Till')]);
  const load = (edited = document) =>
    loadFlowText(JSON.stringify({ name: 'Test', ...edited }), join(home, 'test.flow.yaml'));

  /** The run is stopped as it comes to its step number `stopAt` that is not passed over. */
  async function run({ stopAt = Infinity, flow = document, ...request } = {}) {
    const stop = new AbortController();
    let count = 0;
    const attendant = {
      beforeStep: async () => void (++count === stopAt && stop.abort()),
      doByHand: async () => {},
      interrupted: async () => {},
    };
    const { trace, result } = await runFlow(engine, load(flow), { home, attendant, signal: stop.signal, ...request });
    return { ...result, file: trace.file, at: trace.model.steps.at(-1).path };
  }

  async function resume({ file, at }, { from = at, flow = document, ...request } = {}) {
    return run({ ...request, flow, from, earlier: await earlierRun(home, openTrace(file), load(flow).flow, from) });
  }

  const files = () =>
    readdirSync(home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
  const logOut = () => readdirSync(runtime).forEach((name) => rmSync(join(runtime, name)));
  return { run, resume, load, files, logOut, runtime };
}

const flowOf = (steps, params = PARAMS) => ({ window: 'Till', params, steps });

describe('a continued run', () => {
  const ADDRESS = flowOf([enter('${town}'), enter('and'), enter('${street}')]);

  it('keeps values that were not typed yet, over several continuations, and writes them nowhere in plain text', async () => {
    const { run, resume, files, runtime } = library(ADDRESS);
    const second = await resume(await run({ values: OWN, stopAt: 2 }), { stopAt: 2 });
    expect(second).toMatchObject({ status: 'stopped', at: 'steps.2' });
    for (const file of files()) expect(readFileSync(file, 'latin1')).not.toContain(OWN.street);
    expect((await resume(second)).outputs.done).toEqual([OWN.town, 'and', OWN.street]);
    expect([files().filter((file) => file.endsWith('.values')), readdirSync(runtime)]).toEqual([[], []]);
  });

  it('keeps the default that it started with, when the flow has another by now', async () => {
    const { run, resume } = library(ADDRESS);
    const flow = { ...ADDRESS, params: [PARAMS[0], { name: 'street', default: 'Later Lane' }] };
    expect((await resume(await run({ stopAt: 2 }), { flow })).outputs.done.at(-1)).toBe('Demo Road');
  });

  it('asks for a value that is lost, and only when a step still needs it', async () => {
    const { run, resume, logOut } = library(ADDRESS);
    const halted = await run({ values: OWN, stopAt: 2 });
    logOut();
    await expect(resume(halted)).rejects.toThrow(/"street" is no longer known/);
    const next = await resume(halted, { values: { street: OWN.street }, stopAt: 2 });
    await expect(resume(next, { from: 'steps.0' })).rejects.toThrow(/"town" is no longer known/);
    expect((await resume(next)).outputs.done.at(-1)).toBe(OWN.street);
  });

  it('asks again for a secret that was given, even where the environment has another', async () => {
    const { run, resume } = library(flowOf([enter('a'), enter('${code}')], [{ name: 'code', secret: true }]));
    vi.stubEnv('code', 'usual');
    const halted = await run({ values: { code: 'x9-tulip' }, stopAt: 2 });
    await expect(resume(halted)).rejects.toThrow(/"code" is a secret/);
    expect((await resume(halted, { values: { code: 'x9-tulip' } })).status).toBe('passed');
  });

  const NESTED = flowOf([
    {
      foreach: {
        values: ['a', 'b'],
        steps: [{ foreach: { values: ['1', '2'], steps: [enter('${each}')] } }, enter('${each}')],
      },
    },
    enter('end'),
  ]);
  const WHOLE = ['1', '2', 'a', '1', '2', 'b', 'end'];

  it.each([1, 2, 3, 4, 5, 6, 7])('goes on in the pass that it had reached (stopped at %i)', async (stopAt) => {
    const { run, resume } = library(NESTED);
    expect((await resume(await run({ stopAt }))).outputs.done).toEqual(WHOLE);
  });

  it('keeps its pass when a step was added before the loop', async () => {
    const { run, resume } = library(NESTED);
    const halted = await run({ stopAt: 5 });
    const flow = { ...NESTED, steps: [HOLD, ...NESTED.steps] };
    const from = halted.at.replace('steps.0', 'steps.1');
    expect((await resume(halted, { flow, from })).outputs.done).toEqual(WHOLE);
  });

  it('takes the next pass after a trial of the last step in a loop', async () => {
    const { run, resume, load } = library(NESTED);
    const halted = await run({ stopAt: 3 });
    const trial = await resume(halted, { to: halted.at });
    expect((await resume(trial, { from: stepAfter(load().flow, halted.at) })).outputs.done).toEqual(WHOLE);
  });

  it.each([2, 3, 4, 5, 6])("keeps a workflow's variables, outputs and visits (stopped at %i)", async (stopAt) => {
    const phases = [
      { name: 'start', steps: [evaluate('n', '0')] },
      { name: 'again', steps: [evaluate('n', 'n + 1'), evaluate('last', 'n', 'done')] },
      { name: 'more', flow_control: { condition: { type: 'EvalCondition', expr: 'n < 3' }, go_to: 'again' } },
    ];
    const { run, resume } = library({ phases });
    const { outputs, file } = await resume(await run({ stopAt }));
    expect(outputs.done).toEqual(['1', '2', '3']);
    expect(openTrace(file).model.memory.passes['phases.1']).toBe(3);
  });
});
