import { expect, test } from 'vitest';
import { printFlow } from '../print.ts';
import { readFlow } from '../read.ts';
import { workflowSteps } from './model.ts';
import { readHandlerFile } from './read.ts';

const SOUND = `name: refund
params: [{ name: clerk, default: 007 }]
outputs: [{ name: receipt }]
defaults: { timeout: 5s, retry: { fixed: { count: 2, delay: 1s } }, recovery: { limit: 3 } }
launch: { exe: till, wait_for: till }
anchors:
  till: { type: Root, selector: "[name^=Till]" }
  form: { type: Ephemeral, parent: till, selector: ">> group[name=Refund]" }
recovery_handlers:
  tip: { trigger: { type: DialogPresent, scope: till }, actions: [{ type: DismissDialog, scope: till }], resume: retry_step }
global_recovery_handlers: { shared: handlers.yml }
phases:
  - name: fill
    mount: [till, form]
    unmount: [form]
    recovery: { handlers: [tip] }
    steps:
      - intent: set the clerk
        action: { type: SetValue, scope: form, selector: ">> edit[id=clerk]", value: "{param.clerk}" }
        expect: { type: ElementHasText, scope: form, selector: ">> edit", pattern: { exact: 1.50 } }
        timeout: 2s
  - name: again
    flow_control: { condition: { type: EvalCondition, expr: "param.clerk == ''" }, go_to: fill }
  - name: close
    finally: true
    steps:
      - intent: close the till
        action: { type: CloseWindow, scope: till }
        expect: { type: Not, condition: { type: ProcessRunning, process: till } }
        on_failure: continue
`;

test('a workflow loads into the same model as a sentence flow', () => {
  const { flow, findings } = readFlow(SOUND);
  expect(findings).toEqual([]);
  expect(flow.params).toEqual([{ name: 'clerk', default: '007' }]);
  expect(flow.defaults).toEqual({ timeoutMs: 5000, retry: { count: 2, delayMs: 1000 }, recoveryLimit: 3 });
  expect(flow.workflow.phases.map((phase) => phase.kind)).toEqual(['steps', 'branch', 'steps']);
  expect(workflowSteps(flow)[0]).toMatchObject({
    path: 'phases.0.steps.0',
    position: { line: 18, column: 9 },
    timeoutMs: 2000,
    expect: { condition: { condition: { pattern: { exact: '1.50' } } } },
  });
});

test('a printed workflow reads back the same', () => {
  const placeless = (flow) =>
    JSON.parse(JSON.stringify(flow, (key, value) => (key === 'position' ? undefined : value)));
  const { flow } = readFlow(SOUND);
  expect(placeless(readFlow(printFlow(flow)).flow)).toEqual(placeless(flow));
});

test.each([
  ['timeout: 2s', 'timout: 2s', 21, /Unknown key "timout".*Did you mean "timeout"/],
  ['timeout: 2s', 'timeout: 1.5s', 21, /whole number with a unit/],
  ['type: SetValue', 'type: SetVaule', 19, /Did you mean "SetValue"/],
  [', value: "{param.clerk}"', '', 19, /"value" is missing/],
  ['{param.clerk}"', '{param.clerc}"', 19, /no parameter named "clerc". Did you mean "clerk"/],
  ['{param.clerk}"', '{param.clerk"', 19, /never closed/],
  ['edit[id=clerk]', 'edit[id=clerk', 19, /at character 8.*never closed/],
  ['exact: 1.50', 'exact: a, contains: b', 20, /exactly one of/],
  ['exact: 1.50', 'regex: "(a"', 20, /not a regular expression/],
  ['go_to: fill', 'go_to: fil', 23, /no phase named "fil". Did you mean "fill"/],
  ["param.clerk == ''", 'shout(param.clerk)', 23, /not a function/],
  ['name: again', 'name: fill', 22, /already a phase/],
  ['name: again', 'name: again\n    steps: []', 23, /Unknown key "steps"/],
  ['handlers: [tip]', 'handlers: [tips]', 16, /no recovery handler/],
  ['resume: retry_step', 'resume: retry', 10, /"resume" cannot be "retry"/],
  ['CloseWindow, scope: till', 'CloseWindow, scope: form', 28, /not mounted here/],
  ['type: CloseWindow', 'type: BrowserNavigate, url: a', 28, /must be a Tab/],
  ['parent: till', 'parent: form', 8, /under itself/],
  ['type: Ephemeral', 'type: Tab', 8, /must be a Browser/],
  [', selector: "[name^=Till]"', '', 7, /needs a selector/],
  ['exe: till, ', '', 5, /exe or app/],
  ['ProcessRunning', 'WindowWithAttribute', 29, /at least one of/],
  ['default: 007', 'default: 007, secret: true', 2, /anyone can read/],
])('%s written as %s is an error on line %i', (sound, wrong, line, message) => {
  const { flow, findings } = readFlow(SOUND.replace(sound, wrong));
  expect(flow).toBeUndefined();
  expect(findings).toContainEqual({
    line,
    column: expect.any(Number),
    severity: 'error',
    message: expect.stringMatching(message),
  });
});

test.each([
  ['>> edit"', '>> eddit"', /Did you mean "edit"/],
  ['{param.clerk}"', '{output.total}"', /No step gives "total"/],
])('%s written as %s is only a warning', (sound, odd, message) => {
  const { flow, findings } = readFlow(SOUND.replace(sound, odd));
  expect(flow).toBeDefined();
  expect(findings).toMatchObject([{ severity: 'warning', message: expect.stringMatching(message) }]);
});

test('no value of the wrong shape makes the reader throw', () => {
  const values = [...SOUND.matchAll(/(?<=: )(\{[^{}]*\}|\[[^[\]]*\]|\w+)/g)];
  for (const { index, 0: value } of values) {
    for (const wrong of ['[]', '{}', 'x', '', '[[x]]']) {
      expect(() => readFlow(SOUND.slice(0, index) + wrong + SOUND.slice(index + value.length))).not.toThrow();
    }
  }
});

test("in a sentence flow, an action's scope may be left out", () => {
  const { flow } = readFlow('name: a\nwindow: Till\nsteps:\n  - do: { type: Click, selector: ">> button" }');
  expect(flow.steps[0].action).toEqual({
    kind: 'workflow',
    action: { type: 'Click', scope: 'window', selector: '>> button' },
  });
});

test('a file holds one handler, or several by name', () => {
  const handler = '{ trigger: { type: Always }, actions: [], resume: fail }';
  expect(readHandlerFile(handler, 'one').handlers).toMatchObject([{ name: 'one', resume: 'fail' }]);
  expect(readHandlerFile(`a: ${handler}\nb: ${handler}`, '').handlers).toHaveLength(2);
  expect(readHandlerFile('trigger: 3', 'one').handlers).toBeUndefined();
});
