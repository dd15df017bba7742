import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../trace/testing/sample-run.ts';
import { TraceWriter } from '../trace/trace-writer.ts';
import { History, newRunId } from './runs/history.ts';
import { Library } from './library.ts';
import { DEFAULT_SETTINGS, readSettings, updateSettings } from './settings.ts';

const flowText = (step = 'Press Tab') => `# Kim's note\nname: Post\nwindow: Desk\nsteps:\n  - ${step}\n`;

async function addRun(history, daysAgo = 0, trace = undefined) {
  const startedAt = new Date(Date.now() - daysAgo * 86_400_000);
  const id = newRunId(startedAt);
  await history.save({
    id,
    startedAt: startedAt.toISOString(),
    status: 'passed',
    trace: trace ?? history.traceFile(id),
  });
  writeFileSync(trace ?? history.traceFile(id), '');
  return id;
}

async function libraryWithFlow() {
  const library = new Library(scratchFolder());
  const flow = await library.create('Post', flowText());
  return { library, flow, history: History.of(library.home, flow.file) };
}

describe('the library', () => {
  it('lists damaged and newer flows with their problem, beside the sound ones', async () => {
    const { library } = await libraryWithFlow();
    await library.create('Broken', 'steps: [');
    await library.create('Newer', `version: 9\n${flowText()}`);
    const problems = (await library.list()).map(({ id, problem }) => [id, problem]);
    expect(problems).toEqual([
      ['Broken', expect.stringContaining('Line 1')],
      ['Newer', expect.stringContaining('newer Reprise')],
      ['Post', undefined],
    ]);
  });

  it('lists a flow anew once its file has changed', async () => {
    const { library, flow } = await libraryWithFlow();
    await library.list();
    writeFileSync(flow.file, flowText().replace('Post', 'Book it'));
    expect(await library.list()).toMatchObject([{ name: 'Book it' }]);
  });

  it('never replaces a flow, and makes a safe file name of any name', async () => {
    const { library } = await libraryWithFlow();
    const ids = [];
    for (const name of ['post', '../../a/b: c?', 'CON', '...']) ids.push((await library.create(name, flowText())).id);
    expect(ids).toEqual(['post 2', 'a b c', 'CON flow', 'Flow']);
    expect(() => library.fileOf('../settings')).toThrow(/not the name of a flow/);
  });

  it('refuses to save over a change made outside, and keeps that change as a version when overruled', async () => {
    const { library, flow } = await libraryWithFlow();
    writeFileSync(flow.file, flowText('Press F2'));
    const conflict = await library.save('Post', flowText('Press F3'), flow.revision);
    expect(conflict.status).toBe('conflict');
    expect(readFileSync(flow.file, 'utf8')).toBe(flowText('Press F2'));

    await library.save('Post', flowText('Press F3'), conflict.flow.revision);
    const versions = await library.versions('Post').list();
    expect(versions.map(({ reason }) => reason)).toEqual(['edited', 'outside', 'created']);
    expect((await library.restore('Post', versions[1].id)).text).toBe(flowText('Press F2'));
  });

  it('renames a flow with its comments, versions and runs', async () => {
    const { library, history } = await libraryWithFlow();
    await addRun(history);
    const renamed = await library.rename('Post', 'Post: EU');
    expect(renamed.text).toContain("# Kim's note");
    expect(await library.list()).toMatchObject([{ id: 'Post EU', name: 'Post: EU', lastRun: { status: 'passed' } }]);
    expect(existsSync((await library.runs('Post EU'))[0].trace)).toBe(true);
    expect(await library.versions('Post EU').list()).toHaveLength(2);
  });

  it('keeps one version of a recording, however many drafts it had', async () => {
    const library = new Library(scratchFolder());
    let { revision } = await library.create('Post', flowText(), 'recording');
    ({ revision } = (await library.save('Post', flowText('Press F2'), revision, 'recording')).flow);
    await library.save('Post', flowText('Press F2'), revision, 'recorded');
    expect(await library.versions('Post').list()).toMatchObject([{ reason: 'recorded' }]);
  });

  it('forgets a value that was made a secret', async () => {
    const library = new Library(scratchFolder());
    const { file, text, revision } = await library.create('Post', flowText('Type tulip-99'));
    const history = History.of(library.home, file);
    const [typedIt, clean] = [await addRun(history, 2), await addRun(history, 1)];
    for (const [id, flow] of [
      [typedIt, text],
      [clean, flowText()],
    ]) {
      await new TraceWriter(history.traceFile(id), { id, startedAt: '', flowName: '', release: '' }, flow).close();
    }
    await library.save('Post', flowText('Type ${code}'), revision);
    await library.forgetValue('Post', 'tulip-99');
    const [, first] = await library.versions('Post').list();
    expect(await library.versions('Post').read(first.id)).toBe(flowText('Type ${secret}'));
    expect(await library.runs('Post')).toMatchObject([{ id: clean }]);
  });

  it('duplicates, deletes and takes a delete back', async () => {
    const { library, history } = await libraryWithFlow();
    await addRun(history);
    await library.duplicate('Post');
    const token = await library.remove('Post');
    await library.tidy();
    expect((await library.list()).map(({ name }) => name)).toEqual(['Post copy']);
    expect((await library.undoRemove(token)).text).toBe(flowText());
    expect(await library.runs('Post')).toHaveLength(1);
  });

  it('keeps runs as the settings say, and never deletes a trace that the user placed', async () => {
    const { library, history } = await libraryWithFlow();
    const own = join(library.home, 'mine.zip');
    await addRun(history, 50, own);
    const ids = [await addRun(history, 1), await addRun(history, 2), await addRun(history, 3)];
    await updateSettings(library.home, { keepRunsPerFlow: 2 });
    await library.tidy();
    expect((await library.runs('Post')).map(({ id }) => id)).toEqual(ids.slice(0, 2));
    expect([existsSync(own), existsSync(history.traceFile(ids[2]))]).toEqual([true, false]);
  });

  it('keeps an uncertain run until it has been continued to its end', async () => {
    const { library, history } = await libraryWithFlow();
    const [doubtful, later] = [await addRun(history, 500), await addRun(history, 400)];
    const latest = await addRun(history, 1);
    const change = async (id, fields) =>
      history.save({ ...(await history.list()).find((run) => run.id === id), ...fields });
    await change(doubtful, { status: 'uncertain' });
    await library.tidy();
    expect((await history.list()).map(({ id }) => id)).toEqual([latest, doubtful]);
    expect(existsSync(history.traceFile(later))).toBe(false);
    await change(latest, { firstRun: doubtful });
    await library.tidy();
    expect((await history.list()).map(({ id }) => id)).toEqual([latest]);
  });
});

describe('settings', () => {
  it('start as the defaults, and keep the keys of a later release', async () => {
    const home = scratchFolder();
    expect(await readSettings(home)).toEqual(DEFAULT_SETTINGS);
    writeFileSync(join(home, 'settings.json'), '\ufeff{"version":1,"later":true}');
    await updateSettings(home, { theme: 'dark' });
    expect(JSON.parse(readFileSync(join(home, 'settings.json'), 'utf8'))).toEqual({
      version: 1,
      later: true,
      theme: 'dark',
    });
  });

  it('of a newer format are neither read nor written over', async () => {
    const home = scratchFolder();
    writeFileSync(join(home, 'settings.json'), '{"version":2}');
    await expect(readSettings(home)).rejects.toThrow(/newer Reprise/);
    await expect(updateSettings(home, { theme: 'dark' })).rejects.toThrow(/newer Reprise/);
  });
});
