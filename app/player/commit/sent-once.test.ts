import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_STOP_KEY } from '../../desktop/stop-key.ts';
import { readFlow } from '../../flow/read.ts';
import { startRecording } from '../../recorder/record.ts';
import { Halt } from '../halt.ts';
import { play } from '../play.ts';
import { withFakeClock } from '../testing/desktop/clock.ts';
import { Person } from '../testing/desktop/person.ts';
import { Random } from '../testing/desktop/random.ts';
import { loadEngines } from '../testing/desktop/reader.ts';
import { loadThemes } from '../testing/desktop/theme.ts';
import { addField } from '../testing/programs/entry-form.ts';
import { WORDINGS } from '../testing/programs/wordings.ts';
import { createWorld } from '../testing/trials/world.ts';
import { Button, Label } from '../testing/widgets/controls.ts';
import { openDialog } from '../testing/widgets/dialog.ts';

/** A form whose buttons are on no list. Enter and F8 store too, and `answer` is what it does then. */
function till(setting, answer) {
  const { window, desktop } = setting;
  const field = addField(setting, 0, 'Factura');
  const message = window.add(new Label({ x: 16, y: 240, width: 390, height: 46 }));
  const stored = [];
  const form = {
    stored,
    field,
    say: (text) => message.show(text),
    hangs(ms, then) {
      window.info = { ...window.info, hung: true };
      desktop.after(ms, () => ((window.info = { ...window.info, hung: false }), then(form)));
    },
    later: (work) => desktop.after(4000, work),
    ask: (text, buttons) => openDialog(window, 'Aviso', text, buttons),
    store() {
      stored.push(field.text);
      answer(form);
    },
  };
  const button = (x, label, press) => window.add(new Button({ x, y: 200, width: 100, height: 28 }, label, press));
  window.onKey = ({ key }) => ['Enter', 'F8'].includes(key) && form.store();
  return Object.assign(form, {
    post: button(16, 'Asentar', form.store),
    total: button(130, 'Calcular', () => form.say('Base imponible')),
    search: button(244, 'Search', () => form.ask('Two suppliers match.', { Elegir: () => {} })),
  });
}

const done = (form) => ((form.field.text = ''), form.say('Asiento 7310 registrado'));

async function atTill(answer, work) {
  const [[theme], engines] = await Promise.all([loadThemes(), loadEngines()]);
  return withFakeClock((clock) => {
    const plan = { theme, words: WORDINGS.at(-1), random: new Random(1), faults: [], isDemonstration: true };
    return work(createWorld({ ...plan, start: (setting) => till(setting, answer) }, clock, engines), clock);
  });
}

const run = (flow, { answer = done, ...options } = {}) =>
  atTill(answer, async (world) => {
    const journal = [];
    const read = readFlow(JSON.stringify({ name: 'Task', window: world.words.title, ...flow }));
    const result = await play(read.flow, world.engine(), {
      journal: { write: async ({ intent, state }) => void (state === 'sending' && journal.push(intent)) },
      safeStopFile: '',
      ...options,
    });
    return { ...result, journal, stored: world.task.stored };
  });

const FILL = 'Type KD-4312 into the "Factura" field';
const POST = 'Press the "Asentar" button';
const CHECKED = { do: POST, commit: true, expect: 'page shows registrado within 2s' };
const handling = (trigger, ...actions) => ({
  defaults: { recovery: { limit: 3 } },
  handlers: { popup: { trigger: `page shows ${trigger}`, actions } },
});

describe('a press that counts by caution', () => {
  test.each([POST, 'Press F8'])('%s is journalled', async (press) => {
    expect(await run({ steps: [FILL, press] })).toMatchObject({ status: 'passed', journal: [press] });
  });

  test('is judged by its answer, as Save is', async () => {
    const answer = (form) => form.say('Error: the period is closed');
    expect(await run({ steps: [FILL, POST] }, { answer })).toMatchObject({ status: 'failed', cause: 'rejected' });
  });

  test('may be followed by a check that held before', async () => {
    const steps = [FILL, 'Click "Calcular"', 'the "Factura" field contains KD-4312'];
    expect((await run({ steps })).status).toBe('passed');
  });

  test('may open a dialog if it only searches', async () => {
    expect(await run({ steps: [FILL, 'Press the "Search" button'] })).toMatchObject({ status: 'passed' });
  });
});

test('an error is no rejection once the form has been emptied', async () => {
  const answer = (form) => ((form.field.text = ''), form.say('Error in the tax run'));
  expect((await run({ steps: [FILL, CHECKED] }, { answer })).status).toBe('uncertain');
});

describe('a program that stops responding as it saves', () => {
  const answer = (form) => form.hangs(8000, done);

  test.each([POST, { ...CHECKED, expect: 'page shows registrado' }])('is waited for: %j', async (commit) => {
    const result = await run({ steps: [FILL, commit, FILL.replace('4312', '77')] }, { answer });
    expect(result).toMatchObject({ status: 'passed', stored: ['KD-4312'] });
  });

  test.each([POST, CHECKED])('leaves the commit uncertain if that lasts: %j', async (commit) => {
    const result = await run({ steps: [FILL, commit] }, { answer: (form) => form.hangs(600_000, done) });
    expect(result).toMatchObject({ status: 'uncertain', reason: expect.stringContaining('is not responding') });
  });

  test('may answer late in a batch', async () => {
    expect((await run({ steps: [FILL, CHECKED] }, { answer, awaitsLateAnswers: true })).status).toBe('passed');
  });
});

describe('a rehearsal ends before', () => {
  const rehearse = (flow) => run(flow, { rehearse: true });

  test.each([
    ['an unknown word', { steps: [FILL, POST] }],
    ['one with nothing entered', { steps: [POST] }],
    ['one that an OK follows', { steps: [FILL, POST, 'Click "OK"'] }],
    ['one in the setup', { setup: [FILL, POST], steps: [{ do: 'Press F2', commit: true }] }],
    ['one in a handler', { ...handling('Factura', POST), steps: [FILL, CHECKED] }],
    ['one in a fallback', { steps: [{ do: 'Hover over "Ayuda"', timeout: '100ms', fallback: POST }, FILL, CHECKED] }],
  ])('%s', async (_, flow) => {
    expect(await rehearse(flow)).toMatchObject({ status: 'passed', rehearsedUpTo: POST, stored: [], journal: [] });
  });

  test('a file is moved or a command is given the values', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'reprise-rehearsal-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [source, destination] = [join(folder, 'in.txt'), join(folder, 'out.txt')];
    writeFileSync(source, '');
    const moved = await rehearse({ steps: [{ intent: 'File it', action: { type: 'MoveFile', source, destination } }] });
    expect([moved.rehearsedUpTo, existsSync(destination)]).toEqual(['File it', false]);
    const app = { command: 'post-it ${sum}', window_title: 'Till' };
    const started = await rehearse({ window: undefined, app, params: [{ name: 'sum', default: '5' }], steps: [FILL] });
    expect(started.rehearsedUpTo).toBe('Start post-it');
  });
});

describe('a handler', () => {
  const slowly = (form) => (form.say('Servidor ocupado'), form.later(() => done(form)));
  const asking = (text, buttons) => (form) => (form.ask(text, buttons(form)), form.later(() => done(form)));
  const retry = asking('Servidor ocupado. Try again?', (form) => ({ Yes: form.store, No: () => {} }));

  test.each([
    ['Click "Asentar"', slowly],
    ['Press Enter', slowly],
    ['Press F8', slowly],
    ['Click "Yes"', retry],
    ['Press Enter', retry],
    ['Click "Reenviar"', asking('Servidor ocupado', (form) => ({ Reenviar: form.store }))],
  ])('does not send a commit again by %s', async (action, answer) => {
    const { stored } = await run({ ...handling('ocupado', action), steps: [FILL, CHECKED] }, { answer });
    expect(stored).toEqual(['KD-4312']);
  });

  test('nor from the next step, nor ahead of the step that sends it', async () => {
    const after = { ...handling('registrado', 'Press Enter'), steps: [FILL, CHECKED, 'Click the "Factura" field'] };
    const ahead = { ...handling('Base imponible', 'Press Enter'), steps: [FILL, 'Click "Calcular"', CHECKED] };
    for (const flow of [after, ahead]) expect((await run(flow)).stored).toEqual(['KD-4312']);
  });

  test.each(['Click "OK"', 'Press Enter', 'Press Escape'])('still puts a notice away by %s', async (action) => {
    const answer = asking('Cerramos a las seis.', () => ({ OK: () => {} }));
    const result = await run({ ...handling('Cerramos', action), steps: [FILL, CHECKED] }, { answer });
    expect(result).toMatchObject({ status: 'passed', journal: [POST], stored: ['KD-4312'] });
  });

  test('may answer the question of a commit, and that is journalled', async () => {
    const answer = (form) => form.ask('This is over the limit. Go on?', { Yes: () => done(form) });
    const result = await run({ ...handling('over the limit', 'Click "Yes"'), steps: [FILL, CHECKED] }, { answer });
    expect(result).toMatchObject({ status: 'passed', journal: [POST, 'Click "Yes"'] });
  });
});

test.each([
  ['that empties the form and answers', done, false],
  ['that shows nothing, and asks about it', () => {}, true],
])('the recorder marks a press %s', async (_, answer, asks) => {
  const { flow, flags } = await atTill(answer, async (world, clock) => {
    const { field, total, post } = world.task;
    const engine = world.engine();
    const options = { name: 'Task', window: world.window.info, stopKey: DEFAULT_STOP_KEY, pixelsOnly: true };
    const recording = await startRecording(engine, { ...options, onDraft: () => {} });
    const person = new Person(engine.desktop.input, clock);
    await person.wait(500);
    await person.click(field);
    await person.type('4312');
    for (const button of [total, post]) await person.click(button);
    recording.stop();
    return recording.finished;
  });
  // Where neither press shows anything, either may be the one that stores.
  expect(flow.steps.map(({ commit }) => commit)).toEqual([undefined, asks, true]);
  expect(flags.filter(({ fix }) => fix.kind === 'ask-commit')).toHaveLength(asks ? 2 : 0);
});

test('a paste that cannot be read is asked for, and never left out of the value', async () => {
  const { flow, flags } = await atTill(done, async (world, clock) => {
    const engine = world.engine();
    engine.desktop.clipboard.read = () => Promise.reject(new Error('No clipboard.'));
    world.desktop.clipboard = '4312';
    const options = { name: 'Task', window: world.window.info, stopKey: DEFAULT_STOP_KEY, pixelsOnly: true };
    const recording = await startRecording(engine, { ...options, onDraft: () => {} });
    const person = new Person(engine.desktop.input, clock);
    await person.wait(500);
    await person.click(world.task.field);
    await person.type('Factura KD-');
    await engine.desktop.input.press({ key: 'v', modifiers: ['Ctrl'] });
    await person.click(world.task.post);
    recording.stop();
    return recording.finished;
  });
  expect(flow.params).toEqual([{ name: 'factura', secret: true }]);
  expect(flags[0]).toMatchObject({
    path: 'steps.0',
    message: expect.stringContaining('pasted here could not be read'),
  });
});

test.each([POST, 'Press Enter'])(
  '"%s" is not sent on a permit that has run out, whatever the step allows',
  async (press) => {
    const states = [];
    const journal = {
      write: async ({ state }) => void states.push(state),
      checkPermit() {
        throw new Halt('stopped', 'claim', 'The permit ran out.');
      },
    };
    const steps = [FILL, { do: press, retry: 2, on_failure: 'continue' }, 'Press F8'];
    expect(await run({ steps }, { journal })).toMatchObject({ status: 'stopped', cause: 'claim', stored: [] });
    expect(states).toEqual(['sending', 'unsent']);
  },
);
