import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { intersection } from '../../app/desktop/geometry.ts';
import { launchForm } from '../support/form.ts';
import { score } from '../support/score.ts';
import { demonstrate, TASK } from '../support/task.ts';
import { expect, test } from './fixture.ts';
import { beginRecording, beginRun, CORRECT, mark, openTile, runEnds, tab } from './moves.ts';

test('an analyst sees a window live, records, runs, inspects a stop, and runs the export elsewhere', async ({
  desktop,
  open,
}) => {
  test.slow();
  const shown = await launchForm(desktop, 'tk', { x: 60, y: 60 });
  const app = await open();
  const { page, click, fill, button, dialog, cards } = app;
  const exported = join(desktop.folder, 'shared.flow.yaml');

  await test.step('pick a window and see it live, with boxes over its text', async () => {
    await click(button('Record a flow'));
    await expect(page.locator('.tile', { hasText: 'Order Desk' }).locator('img')).toBeVisible();
    await openTile(app, 'Order Desk');
    await expect(mark(page, 'The "Customer" field')).toBeVisible();
    await mark(page, 'Reads "Price agreements"').hover();
    await expect(page.locator('.viewer-foot')).toContainText(/Reads "Price agreements", \d+% sure/);
    await fill(page.getByRole('searchbox'), TASK.contract);
    await expect(page.locator('.mark-match')).toHaveCount(1);
    await app.press('ctrl+a', 'BackSpace');
  });

  await test.step('record with a paste, and read the steps as sentences', async () => {
    await fill(page.getByLabel('Name of the flow'), 'Post order');
    desktop.start('wish').child.stdin.write(`wm withdraw .; clipboard append ${TASK.reference}\n`);
    const bar = await beginRecording(app);
    await demonstrate(shown, 'clerk', TASK, { pastes: true });
    await expect(bar.getByRole('listitem').last()).toContainText('Submit');
    expect(await app.flowText('Post order')).toContain('"Customer" field');
    await click(button('Stop', bar));
    await expect(cards.first()).toContainText('into the "Customer" field');
    await expect(cards.filter({ hasText: 'Submit' })).toContainText('Commit');
    await expect(
      cards
        .filter({ hasText: TASK.contract })
        .or(cards.filter({ hasText: 'row containing' }))
        .locator('img'),
    ).toBeVisible();
    expect(await app.flowText('Post order')).not.toContain(TASK.pin);
    expect(await app.flowText('Post order')).toContain(`default: ${TASK.reference}`);
    await shown.close();
  });

  const answerForm = (using = app) =>
    beginRun(using, async () => {
      await using.click(using.button('Run'));
      await using.fill(using.dialog.getByLabel('Pin'), TASK.pin);
      await using.press('Return');
    });

  await test.step('run with the window elsewhere and another value', async () => {
    const moved = await launchForm(desktop, 'tk', {
      x: 1000,
      y: 520,
      shuffleRows: true,
      shuffleFields: true,
      contractAt: 3,
      seed: 4,
    });
    await click(cards.first());
    await fill(page.getByLabel('Usual value'), 'Globex');
    const bar = await answerForm();
    await expect(bar.getByRole('img', { name: 'Passed' }).first()).toBeVisible();
    expect(intersection(await app.onScreen(bar.getByRole('main')), await moved.box())).toBeUndefined();
    await runEnds(app, 'Passed');
    await expect(cards.getByRole('img', { name: 'Passed' })).toHaveCount(await cards.count());
    expect(score(moved, { ...TASK, customer: 'Globex' }, 'passed')).toEqual(CORRECT);
    await moved.close();
  });

  await test.step('open a run that stopped, and see what was sought and found', async () => {
    const doubled = await launchForm(desktop, 'tk', { traps: ['row-doubled'], rows: 8 });
    await answerForm();
    await runEnds(app, 'Blocked at step');
    await expect(page.getByRole('option', { selected: true })).toContainText('row containing');
    const [recorded, now] = ['When it last worked', 'In this run'].map((name) => page.getByRole('region', { name }));
    await expect(recorded.locator('.mark-chosen')).toBeInViewport();
    await expect(now.locator('.mark-lost').first()).toBeInViewport();
    expect(await now.locator('.mark-lost').count()).toBeGreaterThanOrEqual(2);

    const picture = () => now.locator('.viewer-picture').boundingBox();
    const opening = await picture();
    await app.focus();
    await app.press('plus');
    await expect.poll(async () => (await picture()).width).toBeGreaterThan(opening.width);
    const zoomed = await picture();
    await app.press('Up');
    await expect.poll(async () => (await picture()).y).toBeGreaterThan(zoomed.y);
    await app.press('1');
    await expect.poll(picture).toEqual(opening);
    await app.press('Prior');
    await expect(page.getByRole('option', { selected: true })).not.toContainText('row containing');
    await app.press('Next');

    await click(button('Details'));
    await expect(page.getByRole('tabpanel')).toContainText(TASK.contract);
    await tab(app, 'Log');
    await expect(page.getByRole('tabpanel').getByRole('listitem').first()).toBeVisible();
    expect(score(doubled, { ...TASK, customer: 'Globex' })).toMatchObject({ verdict: 'halted' });
    await doubled.close();
  });

  await test.step('export without a value and a picture', async () => {
    await click(button('Open the flow'));
    await click(button('Export'));
    await expect(dialog.getByRole('img').first()).toBeVisible();
    await click(dialog.getByRole('checkbox', { name: 'Globex' }));
    const pictures = await dialog.getByRole('img').count();
    await click(button('Leave this picture out', dialog).first());
    await app.chooseFile(exported);
    await click(button('Save the file…', dialog));
    await expect(page.getByText('Saved "shared.flow.yaml".', { exact: true })).toBeVisible();
    const text = await readFile(exported, 'utf8');
    expect(text).not.toContain('Globex');
    expect(text.match(/png:/g)).toHaveLength(pictures - 1);
    await app.close();
  });

  await test.step('import it into another library and run it there', async () => {
    const theirs = await launchForm(desktop, 'tk', { x: 500, y: 30 });
    const other = await open({ home: join(desktop.folder, 'other-home') });
    await other.chooseFile(exported);
    await other.click(other.button('Import'));
    await expect(other.dialog).toContainText('Press the "Submit" button');
    await other.click(other.button('Import', other.dialog));
    await other.click(other.cards.first());
    await other.fill(other.page.getByLabel('Usual value'), TASK.customer);
    await answerForm(other);
    await runEnds(other, 'Passed');
    expect(score(theirs, TASK, 'passed')).toEqual(CORRECT);
  });
});
