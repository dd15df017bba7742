import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readFlow } from './read.ts';
import { FLOW_KEYS } from './reading/sentence-flow.ts';
import { STEP_KEYS } from './reading/steps.ts';
import { allSteps } from './walk.ts';

const page = (name) => readFileSync(new URL(`../../docs/reference/${name}.md`, import.meta.url), 'utf8');
const examplesIn = (name) => [...page(name).matchAll(/^```yaml\n([^]*?)^```/gm)].map((match) => match[1]);
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error');

const AROUND = `name: Examples
window: Desk
apps: { mail: { window: Mail } }
pictures: { flag: { aim: [1, 1], box: [0, 0, 2, 2], origin: [0, 0], window: [9, 9], png: iVBORw0KGgoA } }
steps:
`;

test('the step reference has a working example of every kind of step, action, check, target and region', () => {
  const reading = readFlow(AROUND + examplesIn('steps').join(''));
  expect(errorsOf(reading)).toEqual([]);
  const shown = new Set(
    [...JSON.stringify(allSteps(reading.flow)).matchAll(/"kind":"([\w-]+)"/g)].map((match) => match[1]),
  );
  const model = readFileSync(new URL('sentence-model.ts', import.meta.url), 'utf8');
  const kinds = [...model.matchAll(/kind: '([\w-]+)'/g)].map((match) => match[1]);
  expect(
    [...kinds, 'assert', 'screenshot', 'manual', 'when', 'repeat', 'foreach', 'in'].filter((kind) => !shown.has(kind)),
  ).toEqual([]);
});

test('the example flow is sound', () => {
  expect(readFlow(examplesIn('flow-files')[0]).findings).toEqual([]);
});

test('every key is documented', () => {
  const missing = (keys, name) => keys.filter((key) => !new RegExp(`\`${key}\`|\\b${key}:`).test(page(name)));
  expect([...missing(FLOW_KEYS, 'flow-files'), ...missing(STEP_KEYS, 'steps')]).toEqual([]);
});
