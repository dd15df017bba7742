import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readFlow } from '../../app/flow/read.ts';
import { person } from '../support/person.ts';
import { putFlow } from './app.ts';
import { expect, test } from './fixture.ts';
import { menuItem, openTile, tab } from './moves.ts';

const INVOICE = `# Agreed with accounts
name: Invoice
window: Ledger
steps:
  - Type Acme into the "Customer" field # the usual one
  - Type tr0ub4dor into the "Token" field
  - Press the "Next" button
`;

async function everythingKept(home: string): Promise<string> {
  const files = (await readdir(home, { recursive: true })).filter((name) => name.endsWith('.yaml'));
  return (await Promise.all(files.map((name) => readFile(join(home, name), 'utf8')))).join('\n');
}

test('the timeline and the YAML pane edit one text, and a kill loses none of it', async ({ desktop, open }) => {
  await putFlow(desktop.home, 'Invoice', INVOICE);
  const app = await open();
  const { page, click, fill, press, button, dialog, cards } = app;
  const text = () => app.flowText('Invoice');
  const intents = async () => readFlow(await text()).partial.steps.map(({ intent }) => intent);
  await openTile(app, 'Invoice');

  await test.step('values become a parameter and a secret', async () => {
    await click(button('Make it a parameter'));
    await click(button('Make a parameter', dialog));
    await click(cards.nth(1));
    await click(button('Make it a secret'));
    await click(button('Make a secret', dialog));
    await expect(dialog).toBeHidden();
    expect(readFlow(await text()).flow.params).toMatchObject([
      { name: 'customer', default: 'Acme' },
      { name: 'token', secret: true },
    ]);
    expect(await everythingKept(app.home)).not.toContain('tr0ub4dor');
  });

  await test.step('a commit, its check and a condition need no syntax', async () => {
    const question = page.getByRole('group', { name: 'Is this step a commit?' });
    await click(button('No', question));
    await expect(question).toBeHidden();
    await click(cards.nth(2));
    await click(page.getByRole('checkbox', { name: 'This step is a commit' }));
    await click(page.getByRole('checkbox', { name: 'Check that it worked' }));
    await fill(page.getByLabel('The text'), 'Invoice booked');
    await click(button('Do it only when…'));
    await fill(dialog.getByLabel('The text'), 'Ready');
    await press('Return');
    await expect
      .poll(async () => readFlow(await text()).flow?.steps[2])
      .toMatchObject({
        kind: 'when',
        condition: { text: 'Ready' },
        steps: [{ commit: true, expect: { condition: { text: 'Invoice booked' } } }],
      });
  });

  await test.step('the keyboard moves and deletes steps, the mouse drags them, and each is undone', async () => {
    const before = await intents();
    await click(cards.first());
    await press('ctrl+Down');
    await expect.poll(intents).toEqual([before[1], before[0], before[2]]);
    await press('Delete');
    await expect.poll(intents).toEqual([before[1], before[2]]);
    await press('ctrl+z', 'ctrl+z', 'ctrl+y');
    await expect.poll(intents).toEqual([before[1], before[0], before[2]]);
    await cards.nth(1).dragTo(cards.first(), { targetPosition: { x: 100, y: 5 } });
    await expect.poll(intents).toEqual(before);
  });

  await test.step('an error shows as it is typed, with a way out', async () => {
    await click(cards.first());
    await fill(page.getByLabel('Sentence'), 'Clik "Help"');
    await expect(cards.first()).toContainText('Did you mean');
    await expect(button('Run')).toBeDisabled();
    await click(button('Use: Click "Help"'));
    await expect(button('Run')).toBeEnabled();
  });

  await test.step('the YAML pane completes, lints and keeps comments', async () => {
    await tab(app, 'YAML');
    const pane = page.getByRole('textbox', { name: "The flow's text" });
    await expect(pane).toContainText('Click "Help" # the usual one');
    await click(pane.locator('.cm-line', { hasText: 'Help' }));
    await press('End', 'Return');
    await app.type('- Hov');
    await expect(page.locator('.cm-lintRange-error')).toBeVisible();
    await click(page.getByRole('option', { name: 'Hover over' }));
    await app.type('Totals');
    await expect(cards.nth(1)).toContainText('Hover over "Totals"');
  });

  await test.step('half a sentence outlives a kill', async () => {
    await tab(app, 'Step');
    await fill(page.getByLabel('Sentence'), 'Hover over "Gra');
    await expect(page.getByRole('main')).toContainText('· Saved');
    await app.kill();
    const again = await open();
    await again.click(again.button('Flows'));
    await openTile(again, 'Invoice');
    await expect(again.cards.nth(1)).toContainText('Hover over "Gra');
    expect(await text()).toMatch(/^# Agreed with accounts\n[^]*Invoice booked/);
  });
});

test('the library survives damaged files and outside changes, and what it deletes comes back', async ({
  desktop,
  open,
}) => {
  const markup = '<img src=x onerror=alert(1)>';
  await putFlow(desktop.home, 'Invoice', INVOICE);
  await putFlow(desktop.home, 'Broken', 'name: [unclosed\n');
  await putFlow(desktop.home, 'Future', 'version: 99\nname: Future\nsteps: []\n');
  const arriving = join(desktop.folder, 'sent.flow.yaml');
  await writeFile(
    arriving,
    `name: ${markup}\napp: { command: ledger --open, window_title: Ledger }\nsteps:\n  - Type ${markup}\n`,
  );
  const app = await open({ args: [arriving] });
  const { page, click, fill, button, dialog, cards } = app;
  const tiles = page.locator('.tile');

  await test.step('a flow that starts a program is imported only when trusted, and its text stays text', async () => {
    await expect(dialog).toContainText('Starts the program: ledger --open');
    await expect(button('Import', dialog)).toBeDisabled();
    await click(dialog.getByRole('checkbox', { name: 'I trust whoever made this flow' }));
    await click(button('Import', dialog));
    await expect(cards).toContainText([`Type ${markup}`]);
    await expect(page.locator('img[src=x]')).toHaveCount(0);
  });

  await test.step('damaged and newer files say so', async () => {
    await click(button('Flows'));
    await expect(tiles).toHaveCount(4);
    await expect(tiles.filter({ hasText: 'Future' })).toContainText('newer Reprise');
    await expect(tiles.filter({ hasText: 'Broken' })).toContainText('Has a mistake');
    const trace = join(desktop.folder, 'torn.trace.zip');
    await writeFile(trace, 'PK\x03\x04 and no more');
    await app.drop(trace);
    await expect(page.getByRole('heading', { name: 'This run cannot be opened' })).toBeVisible();
    await click(button('Flows'));
  });

  await test.step('search, duplicate, rename, delete and undo', async () => {
    await fill(page.getByRole('searchbox'), 'invo');
    await expect(tiles).toHaveCount(1);
    await click(button('Actions for Invoice'));
    await menuItem(app, 'Duplicate');
    await click(button('Actions for Invoice copy'));
    await menuItem(app, 'Rename');
    await fill(dialog.getByLabel('Name'), 'Invoice for May');
    await app.press('Return');
    await click(button('Actions for Invoice for May'));
    await menuItem(app, 'Delete');
    await expect(tiles).toHaveCount(1);
    await click(button('Undo'));
    await expect(tiles).toHaveCount(2);
  });

  await test.step('an outside change is shown, and an earlier version is compared and restored', async () => {
    await openTile(app, 'Invoice for May');
    await expect(cards).toHaveCount(3);
    const original = await app.flowText('Invoice for May');
    await putFlow(app.home, 'Invoice for May', `${original}  - Press F8\n`);
    await expect(page.getByRole('main')).toContainText('Another program changed this flow');
    await expect(cards).toHaveCount(4);
    await tab(app, 'Versions');
    await click(page.locator('summary').first());
    await expect(page.locator('ins')).toHaveText(['  - Press F8']);
    await click(button('Restore this version'));
    await expect(cards).toHaveCount(3);
    expect(await app.flowText('Invoice for May')).toBe(original);
  });

  await test.step('a new stop key is kept', async () => {
    await click(button('Settings'));
    await click(button('Change'));
    await expect(button('Press the new keys…')).toBeVisible();
    await person(desktop).press('Pause');
    await expect.poll(() => readFile(join(app.home, 'settings.json'), 'utf8').catch(() => '')).toContain('"Pause"');
  });

  await test.step('the page reaches nothing but its validated calls', async () => {
    const reach = await page.evaluate(async () => ({
      node: typeof globalThis.require + typeof globalThis.process,
      popup: window.open('about:blank'),
      unknown: await window.reprise.call('constructor', undefined),
      malformed: await window.reprise.call('library.read', 7),
      outside: await window.reprise.call('library.read', '../settings'),
    }));
    const refused = { ok: false, code: 'INVALID_ARGS' };
    expect(reach).toMatchObject({
      node: 'undefinedundefined',
      popup: null,
      unknown: refused,
      malformed: refused,
      outside: refused,
    });
  });
});
