import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { runFile, runFolder } from './run-files.ts';
import { fakeDesk, windowOf } from '../player/workflow/testing/fake-desk.ts';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { loadFlowText } from '../library/flows/flow-file.ts';
import { runFlow } from '../library/runs/run-flow.ts';

vi.setConfig({ testTimeout: 60_000 });

const saying = (expr) => ({ action: { type: 'Eval', key: 'last', expr: `'${expr}'`, output: 'said' } });
const { engine } = fakeDesk([windowOf('1', 'Till')]);

/** A suite whose hooks leave files, and beneath it a folder with one flow. */
function suiteOf(env = {}) {
  const [top, home] = [scratchFolder(), scratchFolder()];
  vi.stubEnv('DISPLAY', '');
  vi.stubEnv('XDG_RUNTIME_DIR', scratchFolder());
  const [inner, hooks] = [join(top, 'inner'), ['env_from', 'before_each', 'after_each']];
  mkdirSync(inner);
  const commands = Object.fromEntries(hooks.map((hook) => [hook, `echo > ${hook}.ran`]));
  writeFileSync(join(top, 'suite.yaml'), JSON.stringify({ env, ...commands }));
  const flow = { name: 'A', window: 'Till', params: [{ name: 'town', default: 'Bergen' }], steps: [saying('${town}')] };
  writeFileSync(join(inner, 'a.flow.yaml'), JSON.stringify(flow));
  async function run(folder, { rehearse = false, ...flags } = {}) {
    const [{ result }] = await runFolder(engine, folder, { home, rehearse }, { json: true, ...flags });
    return [result.outputs.said, readdirSync(top).filter((name) => name.endsWith('.ran')).length];
  }
  return { top, inner, home, run };
}

it('runs the hooks of the folder that was named, but none in a rehearsal', async () => {
  const { top, run } = suiteOf({ town: 'Tromsø' });
  expect(await run(top, { rehearse: true })).toEqual(['Tromsø', 0]);
  expect(await run(top)).toEqual(['Tromsø', 3]);
});

it('runs the hooks of a folder above only when asked', async () => {
  const { inner, run } = suiteOf({ unused: 'x' });
  expect(await run(inner)).toEqual(['Bergen', 0]);
  expect(await run(inner, { parentSuite: true })).toEqual(['Bergen', 3]);
});

it('neither takes nor passes over a value from a folder above until it is told which', async () => {
  const { inner, home, run } = suiteOf({ town: 'Tromsø' });
  await expect(run(inner)).rejects.toThrow(/gives a value for town.*--parent-suite/);
  await expect(runFile(engine, join(inner, 'a.flow.yaml'), { home }, { json: true })).rejects.toThrow(/for town/);
  expect(await run(inner, { parentSuite: false })).toEqual(['Bergen', 0]);
  expect(await run(inner, { parentSuite: true })).toEqual(['Tromsø', 3]);
});

it('keeps the environment from a subflow of a run that may not read it', async () => {
  const { inner, home } = suiteOf();
  vi.stubEnv('LEDGER_CODE', 'tulip-99');
  const steps = [{ ...saying('{env.LEDGER_CODE}'), intent: 'Say it', expect: { type: 'Always' } }];
  writeFileSync(join(inner, 'part.yaml'), JSON.stringify({ name: 'Part', phases: [{ name: 'say', steps }] }));
  const outer = JSON.stringify({ name: 'Outer', phases: [{ name: 'call', subflow: 'part.yaml' }] });
  const { result } = await runFlow(engine, loadFlowText(outer, join(inner, 'outer.yaml')), {
    home,
    bareEnvironment: {},
  });
  expect(result).toMatchObject({ status: 'error', reason: expect.stringContaining('may not read LEDGER_CODE') });
});
