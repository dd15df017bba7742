import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { play } from '../../player/play.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { withDesktop } from './desktop-lock.ts';
import { earlierRun } from './earlier-run.ts';
import { loadFlowText } from '../flows/flow-file.ts';
import { History } from './history.ts';
import { Journal, readJournal } from './journal.ts';
import { runFlow } from './run-flow.ts';

vi.mock('../../player/play.ts', () => ({ play: vi.fn() }));

const engine = { desktop: { secrets: { get: async () => undefined } } };
const FLOW =
  'name: Post\nwindow: Desk\nparams: [customer]\nsteps:\n  - Type ${customer}${PIN}${today}\n  - Press the "Save" button\n';
const PASSED = { status: 'passed', durationMs: 1, outputs: {}, steps: [] };

beforeEach(() => {
  vi.stubEnv('DISPLAY', '');
  vi.stubEnv('XDG_RUNTIME_DIR', scratchFolder());
  vi.mocked(play).mockReset().mockResolvedValue(PASSED);
});

function flowInHome() {
  const home = scratchFolder();
  const loaded = loadFlowText(FLOW, join(home, 'post.flow.yaml'));
  return {
    home,
    loaded,
    run: (request) =>
      runFlow(engine, loaded, { home, environment: { PIN: '1' }, values: { customer: 'a' }, ...request }),
  };
}

describe('a run', () => {
  it.each([
    [{ values: { custmer: 'a' } }, /no parameter named "custmer". Did you mean "customer"/],
    [{ values: {} }, /needs a value for "customer"/],
    [{ environment: {} }, /needs a value for \$\{PIN\}/],
  ])('is refused before anything is typed: %j', async (request, message) => {
    await expect(flowInHome().run(request)).rejects.toMatchObject({
      code: 'INVALID_ARGS',
      message: expect.stringMatching(message),
    });
    expect(play).not.toHaveBeenCalled();
  });

  it('does not write its trace over its flow', async () => {
    const { loaded, run } = flowInHome();
    await expect(run({ traceFile: loaded.file })).rejects.toThrow(/not written over/);
  });

  it('takes values from the file beside the flow as written, and an undeclared one as a secret', async () => {
    const { home, run } = flowInHome();
    writeFileSync(join(home, 'post.values.yaml'), 'customer: 00417\nPIN: no\n');
    await run({ values: {}, environment: {} });
    const [, , { values, environment }] = vi.mocked(play).mock.calls[0];
    expect([values, environment.PIN]).toEqual([{ customer: '00417' }, 'no']);
  });

  it('refuses a value beside the flow that YAML would cut, without quoting it', async () => {
    const { home, run } = flowInHome();
    writeFileSync(join(home, 'post.values.yaml'), 'customer: Acme\r\nPIN: tulip #99\r\n');
    await expect(run()).rejects.toThrow(/values\.yaml:2:6: YAML would drop a part of this value as a comment/);
  });

  it('is listed, and its sent commits follow their steps through an edit', async () => {
    const { home, loaded, run } = flowInHome();
    vi.mocked(play).mockImplementation(async (_flow, _engine, { journal }) => {
      await journal.write({ key: 'steps.1', intent: 'Press the "Save" button', state: 'sending' });
      return { ...PASSED, status: 'uncertain' };
    });
    const { trace } = await run({});
    expect(await History.of(home, loaded.file).list()).toMatchObject([{ status: 'uncertain', trace: trace.file }]);
    const sentAfter = async (text) => (await earlierRun(home, trace, loadFlowText(text, loaded.file).flow)).sent;
    expect(await sentAfter(FLOW.replace('steps:', 'steps:\n  - Press Tab'))).toEqual(['steps.2']);
    expect(await sentAfter(FLOW.replace('Save', 'Post'))).toEqual(['steps.1']);
    expect(await sentAfter(FLOW.replace('Save', 'Post').replace('steps:', 'steps:\n  - Press Tab'))).toContain(
      'steps.2',
    );
  });

  const sending =
    (state, status) =>
    async (_flow, _engine, { journal }) => {
      await journal.write({ key: 'steps.1', intent: 'Press the "Save" button', state });
      return { ...PASSED, status };
    };

  it('holds back what another continuation of it has sent, but not what the program rejected', async () => {
    const { home, loaded, run } = flowInHome();
    vi.mocked(play).mockImplementation(sending('rejected', 'failed'));
    const { trace } = await run({});
    const earlier = await earlierRun(home, trace, loaded.flow);
    expect(earlier.sent).toEqual([]);
    vi.mocked(play).mockImplementation(sending('confirmed', 'passed'));
    await run({});
    expect((await earlierRun(home, trace, loaded.flow)).sent).toEqual([]);
    await run({ earlier, from: 'steps.1' });
    expect((await earlierRun(home, trace, loaded.flow)).sent).toEqual(['steps.1']);
  });

  it('does not keep a parameter that proved to be a secret', async () => {
    const { home, loaded, run } = flowInHome();
    vi.mocked(play).mockImplementation(async (_flow, _engine, { onSecret }) => {
      onSecret('x9-tulip');
      return { ...PASSED, status: 'blocked' };
    });
    const { trace } = await run({ values: { customer: 'x9-tulip' } });
    const { values, secrets } = await earlierRun(home, trace, loaded.flow);
    expect([values, secrets]).toEqual([{}, ['customer', 'PIN']]);
  });
});

it('lets one run at a time have a desktop', async () => {
  const desktop = scratchFolder();
  const other = (name) => withDesktop(async () => 'ran', name);
  await withDesktop(async () => {
    await expect(other(desktop)).rejects.toMatchObject({ code: 'BUSY' });
    expect(await other(`${desktop} 2`)).toBe('ran');
  }, desktop);
  expect(await other(desktop)).toBe('ran');
});

describe('a journal', () => {
  const stamp = { format: 'test', version: 1 };

  async function append(file, entry) {
    const journal = new Journal(file, stamp);
    await journal.write(entry);
    await journal.close();
  }

  it('drops a last line that a crash cut short, and goes on', async () => {
    const file = join(scratchFolder(), 'journal');
    await append(file, 'one');
    appendFileSync(file, '"half of a long li');
    expect(await readJournal(file, stamp, z.string())).toEqual(['one']);
    await append(file, 'two');
    expect(await readJournal(file, stamp, z.string())).toEqual(['one', 'two']);
  });

  it('is refused when it is damaged in the middle, or newer', async () => {
    const file = join(scratchFolder(), 'journal');
    await append(file, 'one');
    const text = readFileSync(file, 'utf8');
    writeFileSync(file, `${text}???\n"three"\n`);
    await expect(readJournal(file, stamp, z.string())).rejects.toThrow(/damaged at line 3/);
    writeFileSync(file, text.replace('"version":1', '"version":2'));
    await expect(readJournal(file, stamp, z.string())).rejects.toThrow(/newer Reprise/);
  });
});
