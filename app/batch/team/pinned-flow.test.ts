import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { linked } from '../../library/flows/called-flows.ts';
import { loadFlowFile } from '../../library/flows/flow-file.ts';
import { scratchFolder } from '../../trace/testing/sample-run.ts';
import { pinFlow, unpackFlow } from './pinned-flow.ts';

const workflow = (subflow, more = '') => `name: Main\n${more}phases: [{ name: Part, subflow: "${subflow}" }]\n`;

async function pinned(files) {
  const home = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  return (await pinFlow(await linked(await loadFlowFile(join(home, 'main.yaml')), home), home)).files;
}

test('a subflow, the flow that it runs from the library and its baseline all reach another machine', async () => {
  const files = await pinned({
    'main.yaml': workflow('{workflow.dir}/parts/part.yaml'),
    'parts/part.yaml': 'name: Part\nwindow: Desk\nsteps: [Run the flow "Check"]\n',
    'flows/Check.flow.yaml': 'name: Check\nwindow: Desk\nsteps: [{ assert_screenshot: { name: form } }]\n',
    'flows/Check.baselines/form.png': 'picture',
  });
  const folder = scratchFolder();
  const { loaded, subflows } = await unpackFlow(files, folder, scratchFolder());
  expect(loaded.pinnedFile('{workflow.dir}/parts/part.yaml', loaded.file)).toBe(join(folder, '1.flow.yaml'));
  expect(subflows[0].flows.Check.file).toBe(join(folder, '2.flow.yaml'));
  expect(readFileSync(join(folder, '2.baselines', 'form.png'), 'utf8')).toBe('picture');
});

test.each([
  [workflow('{param.part}.yaml', 'params: [{ name: part }]\n'), 'is chosen during the run'],
  [workflow('main.yaml', 'global_recovery_handlers: { popup: popup.yaml }\n'), 'could not see what popup.yaml does'],
])('refuses what cannot be sent along', async (text, words) => {
  await expect(pinned({ 'main.yaml': text })).rejects.toThrow(words);
});
