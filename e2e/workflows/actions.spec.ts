import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installedFile } from '../../app/desktop/installation.ts';
import { expect, playerOn, test } from '../player/playing.ts';
import { launchForm } from '../support/form.ts';
import { offlineBrowser } from './examples.ts';
import { playAgainst } from './failures.ts';

const CONTROLS = pathToFileURL(installedFile('e2e/workflows/controls.html')).href;
const ALWAYS = { type: 'Always' };
const not = (condition) => ({ type: 'Not', condition });
const all = (...conditions) => ({ type: 'AllOf', conditions });
const step = (action, expected = ALWAYS, more = {}) => ({
  intent: JSON.stringify(action),
  action,
  expect: expected,
  ...more,
});
const on =
  (scope) =>
  (type, selector, more = {}) => ({ type, scope, selector, ...more });
const workflow = (anchors, steps, ...later) =>
  JSON.stringify({
    name: 'Test',
    defaults: { timeout: '30s' },
    anchors,
    phases: [{ name: 'a', mount: Object.keys(anchors).slice(0, 2), steps }, ...later],
  });

test('element actions and conditions work in a web page', async ({ desktop }) => {
  const player = playerOn({ ...desktop, env: { ...desktop.env, ...offlineBrowser(desktop.folder) } });
  const page = on('tab');
  const anchors = {
    browser: { type: 'Browser' },
    tab: { type: 'Tab', parent: 'browser' },
    again: { type: 'Tab', parent: 'browser', selector: '[url$=controls.html]' },
  };
  const note = (exact) => page('ElementHasText', '>> [id=note]', { pattern: { exact } });
  const steps = [
    step({ type: 'BrowserNavigate', scope: 'tab', url: CONTROLS }, page('ElementVisible', '>> [id=pad]')),
    step(
      page('Hover', '>> [id=pad]'),
      all(not(page('ElementEnabled', '>> [id=idle]')), not(page('ElementVisible', '>> [id=far]'))),
    ),
    step(page('DoubleClick', '>> [id=pad]'), page('ElementHasChildren', '>> list[name=Parts]')),
    step(
      page('ClickAt', '>> [id=pad]', { x_pct: 10, y_pct: 50, kind: 'right' }),
      page('ElementSelected', '>> list item[name=Nut]', { state: true }),
    ),
    step(page('ClickAt', '>> [id=pad]', { x_pct: 10, y_pct: 50, kind: 'middle' })),
    step(page('ClickAt', '>> [id=pad]', { x_pct: 60, y_pct: 50, kind: 'triple' }), {
      type: 'TabWithState',
      scope: 'tab',
      expr: "heard.at(-1) === '0:3:middle'",
    }),
    step({ type: 'Sleep', duration: '10ms' }, { type: 'AnyOf', conditions: [note('b'), note('a')] }),
    step(page('TypeText', '>> edit[name=Note]', { text: 'bü' }), note('abü')),
    step(page('Focus', '>> [id=pad]'), {
      type: 'TabWithState',
      scope: 'tab',
      expr: "document.activeElement.id === 'pad'",
    }),
    step(page('PressKey', '>> [id=note]', { key: '{ctrl}a{DEL}x' }), note('x')),
    step(page('SetToggle', '>> check box', { state: true }), page('ElementChecked', '>> check box', { state: true })),
    step(
      page('SetValue', '>> combo box', { value: 'Large' }),
      page('ElementHasText', '>> combo box', { pattern: { regex: '^L' } }),
    ),
    step(
      page('ExpandCollapse', '>> [id=more]', { state: 'expand' }),
      page('ElementHasText', '>> [id=extra]', { pattern: { exact: 'Extra words' } }),
    ),
    step(
      page('ExpandCollapse', '>> [automation_id=more]', { state: 'collapse' }),
      not(page('ElementFound', '>> [id=extra]')),
    ),
    step(page('Extract', '>> list > list item', { key: 'parts', attribute: 'name', multiple: true })),
    step(page('Extract', '>> list', { key: 'parts', attribute: 'inner_text' })),
    step(page('Click', '>> button[name=Far]')),
    step(page('Invoke', '>> button[name=Farther]')),
    step(page('ScrollIntoView', '>> [id=pad]'), page('ElementVisible', '>> [id=pad]')),
  ];
  const record =
    "[...heard.filter((what) => what !== 'enter'), heard[0], note.value, rush.checked, size.value].join(' ')";
  const attached = {
    name: 'b',
    mount: ['again'],
    steps: [step({ type: 'BrowserEval', scope: 'again', expr: record, key: 'record' })],
  };
  const { outcome, outputs } = await player
    .run(workflow(anchors, steps, attached))
    .finally(() => player.engine.close());
  expect(outcome).toBe('passed');
  expect(outputs).toEqual({
    parts: ['Bolt', 'Nut', 'Bolt\nNut'],
    record: '0:1:middle 0:2:middle 2:1:left 1:1:left 0:1:middle 0:2:middle 0:3:middle far farther enter x true Large',
  });
});

test('a browser counts every click of a triple click', async ({ desktop }) => {
  const player = playerOn({ ...desktop, env: { ...desktop.env, ...offlineBrowser(desktop.folder) } });
  const page = on('tab');
  const anchors = { browser: { type: 'Browser' }, tab: { type: 'Tab', parent: 'browser' } };
  const places = Array.from({ length: 20 }, (_, index) => 35 + 3 * index);
  const steps = [
    step({ type: 'BrowserNavigate', scope: 'tab', url: CONTROLS }, page('ElementVisible', '>> [id=pad]')),
    ...places.map((x_pct) => step(page('ClickAt', '>> [id=pad]', { x_pct, y_pct: 50, kind: 'triple' }))),
    step(page('Click', '>> check box'), page('ElementChecked', '>> check box', { state: true })),
    step({
      type: 'BrowserEval',
      scope: 'tab',
      expr: "heard.filter((what) => what !== 'enter').join(' ')",
      key: 'heard',
    }),
  ];
  const { outputs } = await player.run(workflow(anchors, steps)).finally(() => player.engine.close());
  expect(outputs).toEqual({ heard: places.map(() => '0:1:middle 0:2:middle 0:3:middle').join(' ') });
});

test('window actions and conditions work in a GTK editor, and one that hangs costs a deadline', async ({
  desktop,
  player,
}) => {
  const editor = desktop.start('mousepad', ['--disable-server'], { GSETTINGS_BACKEND: 'memory' });
  await desktop.waitForWindow('Mousepad$');
  const pad = on('pad');
  const anchors = { pad: { type: 'Root', selector: '*', process: 'Mousepad.exe' } };
  const state = (name) => ({ type: 'WindowWithState', anchor: 'pad', state: name });
  const [present, absent] = ['DialogPresent', 'DialogAbsent'].map((type) => ({ type, scope: 'pad' }));
  const close = step({ type: 'CloseWindow', scope: 'pad' }, all(present, { type: 'ForegroundIsDialog' }));

  editor.child.kill('SIGSTOP');
  const hung = await player.run(
    workflow(anchors, [step({ type: 'NoOp' }, pad('ElementFound', '>> edit'), { timeout: '1s' })]),
  );
  editor.child.kill('SIGCONT');
  expect(hung.outcome).toMatch(/^blocked: .* is not responding/);

  const { outcome } = await player.run(
    workflow(anchors, [
      step(
        { type: 'MinimizeWindow', scope: 'pad' },
        all(not(state('visible')), { type: 'ProcessRunning', process: 'mousepad' }),
      ),
      step({ type: 'ActivateWindow', scope: 'pad' }, state('active')),
      step(pad('SetValue', '>> tab item >> edit', { value: 'draft' }), {
        type: 'WindowWithAttribute',
        title: { starts_with: '*' },
        pid: editor.child.pid,
      }),
      step(pad('Click', '>> menu bar > menu item[name=Edit]'), pad('ElementVisible', '>> menu item[name=Select All]')),
      step(pad('Click', '>> menu item[name=Select All]'), not(pad('ElementFound', '>> menu item[name=Select All]'))),
      step(
        pad('TypeText', '*', { text: 'final' }),
        pad('ElementHasText', '>> tab item >> edit', { pattern: { exact: 'final' } }),
      ),
      close,
      step({ type: 'DismissDialog', scope: 'pad' }, absent),
      close,
      step({ type: 'ClickForeground', name: 'Cancel' }, absent),
      close,
      step({ type: 'ClickForegroundButton', name: "Don't Save" }, { type: 'WindowClosed', anchor: 'pad' }),
    ]),
  );
  expect(outcome).toBe('passed');
  expect((await editor.ended).code).toBe(0);
});

test("a workflow's actions serve in a sentence flow, on pixels alone", async ({ desktop, player }) => {
  const form = await launchForm(desktop, 'tk');
  const row = '>> data item[name~=${contract}] >> button[name=Open]';
  const steps = [
    { do: { type: 'Click', selector: row } },
    {
      do: { type: 'TypeText', selector: '>> edit[name=Customer]', text: 'Acme ${contract}' },
      expect: 'the "Customer" field contains Acme',
    },
    { do: { type: 'Click', selector: '>> button[name=Open]' } },
  ];
  const flow = JSON.stringify({
    name: 'Test',
    window: form.title,
    params: [{ name: 'contract', default: '4500027611' }],
    steps,
  });
  const result = await player.run(flow, { file: join(desktop.folder, 'test.flow.yaml') });
  expect(
    result.steps.map(({ status, cause }) => cause ?? status),
    result.outcome,
  ).toEqual(['passed', 'passed', 'ambiguous']);
  expect(form.events('clicked').map(({ contract }) => contract)).toEqual(['4500027611']);
  expect(form.events('typed').at(-1).value).toBe('Acme 4500027611');
});

for (const failure of ['rebuilt', 'lost-focus']) {
  test(`an order is posted once despite: ${failure}`, async ({ desktop, player }) => {
    const { verdict, reason, run } = await playAgainst(failure, { desktop, player, toolkit: 'electron', seed: 4 });
    expect(verdict, `${reason}. ${run.outcome}`).toBe('correct');
  });
}
