import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { closeFlow, edit, openFlow, saveNow, selectStep, settleConflict, undo, useOpenFlow } from './document.ts';
import { addStep, moveBeside, nudge } from './edits.ts';
import { findingsByStep } from './paths.ts';
import { allSteps } from '../../app/flow/walk.ts';
import { libraryBehindCalls } from './testing/library.ts';

const backend = vi.hoisted(() => ({ calls: {} }));
vi.mock('../shell/ipc.ts', () => ({ ask: (name, input) => backend.calls[name](input), onPush() {} }));

const TEXT = `name: Keys
window: Ledger
steps:
  - Press F1
  - when: page shows Ready
    steps:
      - Press F2
      - Press F3
  - Press F4
`;

let home, library;
const onDisk = () => readFile(library.fileOf('Keys'), 'utf8');
const selectedIntent = ({ shown, selected } = useOpenFlow.getState()) =>
  allSteps(shown).find(({ path }) => path === selected)?.intent;

beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), 'reprise-document-'));
  ({ library, calls: backend.calls } = libraryBehindCalls(home));
  await library.create('Keys', TEXT);
  await openFlow('Keys');
});

afterEach(async () => {
  closeFlow();
  await saveNow();
  await rm(home, { recursive: true });
});

test.each([
  ['mine', 'F9', 'F8'],
  ['theirs', 'F8', 'F9'],
])('in a conflict nothing is overwritten, and choosing %s keeps the other as a version', async (choice, kept, lost) => {
  await writeFile(library.fileOf('Keys'), TEXT.replace('F4', 'F8'));
  edit((text) => text.replace('F4', 'F9'));
  await saveNow();
  expect(await onDisk()).toContain('F8');
  expect(useOpenFlow.getState().conflict).toBeDefined();

  await settleConflict(choice);
  expect(await onDisk()).toContain(kept);
  const versions = library.versions('Keys');
  const texts = await Promise.all((await versions.list()).map(({ id }) => versions.read(id)));
  expect(texts.join()).toContain(lost);
});

test('typing into one field is undone at once', async () => {
  for (const name of ['K', 'Ke', 'Key']) edit((text) => text.replace(/^name: .*/, `name: ${name}`), { typing: 'name' });
  undo();
  await saveNow();
  expect(await onDisk()).toBe(TEXT);
});

test('the selection follows a step to wherever it is moved', () => {
  const paths = allSteps(useOpenFlow.getState().shown).map(({ path }) => path);
  const moves = paths.flatMap((other) => ['before', 'after'].map((side) => (path) => moveBeside(path, other, side)));
  for (const path of paths.filter((one) => one !== 'steps.1')) {
    for (const move of [...moves, (one) => nudge(one, 1), (one) => nudge(one, -1)]) {
      selectStep(path);
      const intent = selectedIntent();
      move(path);
      expect(selectedIntent()).toBe(intent);
      undo();
    }
  }
});

test('a new step goes after the selected one, inside its block', () => {
  selectStep('steps.1.steps.0');
  addStep('Press F7');
  expect([useOpenFlow.getState().selected, selectedIntent()]).toEqual(['steps.1.steps.1', 'Press F7']);
});

test('a finding belongs to the step that it lies in, and not to the last step above it', () => {
  edit((text) => `${text.replace('Press F3', 'Pres F3')}colour: red\n`);
  const { text, shown, reading } = useOpenFlow.getState();
  const grouped = findingsByStep(text, allSteps(shown), reading.findings);
  expect([...grouped.keys()]).toEqual(['steps.1.steps.1', '']);
});
