import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBystander } from '../support/bystander.ts';
import { launchForm } from '../support/form.ts';
import { person } from '../support/person.ts';
import { expect, flowOf, test } from './playing.ts';

const FILL = ['Type Acme into the "Customer" field', 'Type 12 into the "Quantity" field'];
const SUBMIT = ['Press the "Submit" button', 'assert: page shows Order saved'];
const order = (steps, header) => flowOf('Order Desk', steps, header);
const submits = (form) => form.events('clicked').filter(({ control }) => control === 'submit').length;
const at = (intent, act) => (event) => event.type === 'step-started' && event.intent.includes(intent) && act();

test('a commit is journalled before it is sent and after it is confirmed', async ({ desktop, player }) => {
  const form = await launchForm(desktop);
  const clicksAtEntry = [];
  const journal = { write: async ({ state }) => void clicksAtEntry.push([state, submits(form)]) };
  expect((await player.run(order([...FILL, ...SUBMIT]), { journal })).outcome).toBe('passed');
  expect(clicksAtEntry).toEqual([
    ['sending', 0],
    ['confirmed', 1],
  ]);
});

test('a commit that cannot be journalled, or is only rehearsed, is not sent', async ({ desktop, player }) => {
  const form = await launchForm(desktop);
  const journal = { write: () => Promise.reject(new Error('The disk is full.')) };
  expect((await player.run(order(SUBMIT), { journal })).outcome).toBe('error: The disk is full.');
  expect(await player.run(order(SUBMIT), { rehearse: true })).toMatchObject({ status: 'passed', journal: [] });
  expect(submits(form)).toBe(0);
});

test('an old banner confirms nothing, and no retry sends the commit again', async ({ desktop, player }) => {
  const form = await launchForm(desktop, 'tk', { traps: ['stale-banner'] });
  const commit =
    'do: Press the "Submit" button\nexpect: page shows Order saved within 2s\nretry: { fixed: { count: 2, delay: 0s } }';
  const run = await player.run(order([...FILL, commit]));
  expect(run).toMatchObject({
    status: 'uncertain',
    reason: expect.stringMatching(/true before the step/),
    journal: ['sending', 'uncertain'],
  });
  expect(submits(form)).toBe(1);
});

test('a banner that stays up confirms the next order once it is shown anew', async ({ desktop, player }) => {
  const form = await launchForm(desktop, 'tk', { keepBanner: true });
  expect((await player.run(order([...FILL, ...SUBMIT, ...FILL, ...SUBMIT]))).outcome).toBe('passed');
  expect(form.saved()).toHaveLength(2);
});

test("a rejected commit fails with the program's own message", async ({ desktop, player }) => {
  await launchForm(desktop);
  const run = await player.run(order(['Type Nobody into the "Customer" field', FILL[1], ...SUBMIT]));
  expect(run).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/customer Nobody does not exist/),
    journal: ['sending', 'rejected'],
  });
});

test('a window that closes after the commit leaves it uncertain', async ({ desktop, player }) => {
  const form = await launchForm(desktop, 'tk', { delay: 60_000 });
  const running = player.run(order([...FILL, ...SUBMIT]));
  await expect.poll(() => submits(form)).toBe(1);
  await form.close();
  expect(await running).toMatchObject({ status: 'uncertain', reason: expect.stringMatching(/was closed/) });
});

test('SAFE_STOP stops all input before the next event', async ({ desktop, player }) => {
  const form = await launchForm(desktop);
  const run = await player.run(order([...FILL, ...SUBMIT]), {
    onEvent: at('Quantity', () => writeFileSync(player.safeStopFile, '')),
  });
  expect(run.steps.map((step) => step.status)).toEqual(['passed', 'stopped', 'pending', 'pending']);
  expect(form.events('typed').filter(({ field }) => field === 'quantity')).toEqual([]);
});

test('the stop key ends a run that is waiting', async ({ desktop, player }) => {
  await launchForm(desktop);
  const onEvent = at('Never', () => person(desktop, 'instant').press('ctrl+shift+F12'));
  expect((await player.run(order([FILL[0], 'Wait until page shows Never']), { onEvent })).outcome).toBe(
    'stopped: The stop key was pressed.',
  );
});

test('a window that takes the focus in mid-run receives nothing', async ({ desktop, player }) => {
  const form = await launchForm(desktop, 'tk', { x: 50, y: 50 });
  const bystander = await launchBystander(desktop);
  let stolen = false;
  const { input } = player.engine.desktop;
  const type = input.type;
  // Stolen at the worst moment: after the gate has looked, and before the key is sent.
  input.type = async (character, into) => {
    if (character === 'm' && !stolen) {
      stolen = true;
      await bystander.stealFocus();
    }
    await type(character, into);
  };
  expect((await player.run(order([...FILL, ...SUBMIT]))).outcome).toBe('passed');
  expect([stolen, bystander.received(), form.saved()[0].customer]).toEqual([true, '', 'Acme']);
});

test('an unexpected dialog blocks the run and is named', async ({ desktop, player }) => {
  const form = await launchForm(desktop, 'tk', { traps: ['dialog', 'briefly-disabled'], trapAfter: 'quantity' });
  const run = await player.run(order([...FILL, 'Type PO-1 into the "Reference" field', ...SUBMIT]));
  expect(run).toMatchObject({ status: 'blocked', cause: 'dialog', reason: expect.stringMatching(/Credit warning/) });
  expect(submits(form)).toBe(0);
});

async function openTk(desktop, script) {
  const file = join(desktop.folder, 'window.tcl');
  writeFileSync(file, `${script}\nupdate\nputs ready\nflush stdout`);
  const { output } = desktop.start('wish', [file]);
  await expect.poll(() => output.stdout).toContain('ready');
  return output;
}

test('a dialog that comes up between the click and the typing receives no key', async ({ desktop, player }) => {
  const output = await openTk(
    desktop,
    `wm title . Notes; grid [label .l -text Subject] [entry .e -background white] -padx 20 -pady 60
    proc ask {} {
      toplevel .d; wm title .d Question; wm transient .d .; wm geometry .d 200x60+600+400
      bind .d <Key> { puts "dialog got %K"; flush stdout }
      tkwait visibility .d; focus -force .d
    }
    bind .e <Control-a> { if {![winfo exists .d]} ask }
    tkwait visibility .`,
  );
  const { input, windows } = player.engine.desktop;
  const press = input.press;
  input.press = async (...args) => {
    await press(...args);
    await expect.poll(async () => (await windows.foreground())?.title).toBe('Question');
  };
  const run = await player.run(flowOf('Notes', ['Type yes please into the "Subject" field']));
  expect(run).toMatchObject({ status: 'blocked', cause: 'dialog' });
  expect(output.stdout).not.toMatch(/dialog got (?!Control)/);
});

test('a window that stays on top is named, and its text is not read as the page', async ({ desktop, player }) => {
  await launchForm(desktop, 'tk', { x: 50, y: 50 });
  await openTk(
    desktop,
    'wm title . Reminder; wm geometry . 420x300+40+110; wm attributes . -topmost 1; pack [label .l -text "Order saved"]; tkwait visibility .',
  );
  const impatient = 'defaults: { timeout: 1s }';
  expect((await player.run(order(FILL, impatient))).outcome).toMatch(/^blocked: .*"Reminder"/);
  expect((await player.run(order([SUBMIT[1]], impatient))).status).toBe('failed');
});

test('a dialog that a check has seen may be answered, and a window with no owner is named', async ({
  desktop,
  player,
}) => {
  await openTk(
    desktop,
    `wm title . Ledger; wm geometry . 500x300
    grid [label .l -text Amount] [entry .e -textvariable amount] [button .b -text Details -command {toplevel .t; wm title .t Licence; pack [label .t.l -text Expired]}] -padx 9 -pady 9
    trace add variable amount write {apply {args {if {$::amount eq 900} {toplevel .d; wm transient .d .; wm title .d Limit
      pack [label .d.l -text "Over the limit"] [button .d.b -text Continue -command {destroy .d}] -padx 30 -pady 9}}}}`,
  );
  const steps = [
    'Type 900 into the "Amount" field',
    'assert: page shows Over the limit',
    'Click "Continue"',
    'Click "Details"',
    'Type 5 into the "Amount" field',
  ];
  const run = await player.run(flowOf('Ledger', steps));
  expect(run.steps.map((step) => step.status)).toEqual(['passed', 'passed', 'passed', 'passed', 'blocked']);
  expect(run.reason).toContain('"Licence"');
});

test('keys wait for the dialog that the step before them opens', async ({ desktop, player }) => {
  await openTk(
    desktop,
    `wm title . Ledger; wm geometry . 500x300
    pack [entry .e] [button .b -text Rename -command {.l configure -text Opening; after 1200 ask}] [label .l] -pady 9; focus .e
    proc ask {} {toplevel .d; wm transient .d .; wm title .d "New name"; pack [entry .d.e] -padx 30 -pady 30; focus .d.e
      bind .d.e <Return> {.l configure -text "Now called [.d.e get]"; destroy .d}}`,
  );
  const steps = [
    'do: Click "Rename"\nopens: New name',
    'Type March',
    'Press Enter',
    'assert: page shows Now called March',
  ];
  expect((await player.run(flowOf('Ledger', steps))).outcome).toBe('passed');
});

test('a locked screen is reported as that', async ({ desktop, player }) => {
  await launchForm(desktop);
  await openTk(desktop, 'wm overrideredirect . 1; wm geometry . 1920x1080+0+0; tkwait visibility .; grab -global .');
  expect(await player.run(order(FILL))).toMatchObject({ status: 'blocked', cause: 'locked' });
});

test('a program that has stopped repainting is reported as that', async ({ desktop, player }) => {
  const form = await launchForm(desktop);
  expect((await player.run(order(['Click "Price agreements"']))).outcome).toBe('passed');
  process.kill(form.pid, 'SIGSTOP');
  const run = await player
    .run(order(FILL, 'defaults: { timeout: 1s }'))
    .finally(() => process.kill(form.pid, 'SIGCONT'));
  expect(run).toMatchObject({ status: 'failed', cause: 'frozen' });
});

test('no key is sent after a click that a frozen program has not shown', async ({ desktop, player }) => {
  const form = await launchForm(desktop);
  const onEvent = at('Quantity', () => process.kill(form.pid, 'SIGSTOP'));
  const steps = [FILL[0], `do: ${FILL[1]}\ntimeout: 2s`];
  expect(await player.run(order(steps), { onEvent })).toMatchObject({ status: 'failed', cause: 'frozen' });
  process.kill(form.pid, 'SIGCONT');
  expect((await player.run(order(['Type PO-1 into the "Reference" field']))).outcome).toBe('passed');
  expect(form.events('typed').filter(({ field }) => field === 'quantity')).toEqual([]);
});

test('each "in" block drives its own window, and they share what is remembered', async ({ desktop, player }) => {
  await launchForm(desktop, 'tk', { title: 'North Desk', x: 20, y: 40 });
  const south = await launchForm(desktop, 'tk', { title: 'South Desk', x: 400, y: 200 });
  const { outcome, outputs } = await player.run(`
name: Two windows
apps:
  north: { window: North Desk }
  south: { window: South Desk }
steps:
  - in: north
    steps:
      - Remember the "Product" column of the row containing "4500027611" as product
  - in: south
    steps:
      - Type \${captured.product} into the "Reference" field
`);
  expect([outcome, outputs.product]).toEqual(['passed', 'Steel brackets']);
  expect(south.events('typed').at(-1)).toMatchObject({ field: 'reference', value: 'Steel brackets' });
});

test('a touch of the mouse pauses the run until the person lets it go on', async ({ desktop, player }) => {
  const form = await launchForm(desktop, 'tk', { x: 50, y: 50 });
  let pauses = 0;
  const beforeStep = async (step) =>
    step.intent === FILL[1] && (await person(desktop, 'instant').move({ x: 1700, y: 900 }));
  const attendant = {
    beforeStep: (step) => Promise.resolve(void beforeStep(step)),
    doByHand: async () => {},
    interrupted: async () => void pauses++,
  };
  expect(
    (await player.run(order([...FILL, 'Type PO-7731 into the "Reference" field', ...SUBMIT]), { attendant })).outcome,
  ).toBe('passed');
  expect([pauses, form.saved()[0].quantity]).toEqual([1, '12']);
});
