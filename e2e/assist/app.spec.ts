import { repairing, scriptedServer } from '../../app/assist/testing/scripted-server.ts';
import { updateSettings } from '../../app/library/settings.ts';
import { putFlow, soon } from '../app/app.ts';
import { expect, test } from '../app/fixture.ts';
import { menuItem, openTile, runEnds } from '../app/moves.ts';
import { authoring, launchInvoice } from './invoice.ts';

const FLOW = `name: Invoice
window: Invoice Entry
steps:
  - do: Type Acme into the "Supplier" field
    timeout: 1s
  - do: hand it in
    expect: page shows Invoice saved
`;

test('in the app, nothing is sent, committed or repaired until the analyst has seen it', async ({
  desktop,
  open,
}, info) => {
  const server = await scriptedServer();
  const form = await launchInvoice(desktop);
  await updateSettings(desktop.home, { model: server.settingsFor('anthropic') });
  await putFlow(desktop.home, 'Invoice', FLOW);
  server.script.push(authoring()[1], ({ numberOf }) => repairing({ element: numberOf('Creditor') }));
  const app = await open();
  const { page, click, button, dialog } = app;
  const picture = (name) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  async function agree(title, answer) {
    await soon(dialog).toContainText(title);
    await picture(answer + server.requests.length);
    // The control bar has the main window's title, so a real click would first wait in vain for it to take the focus.
    await button(answer, dialog).click();
  }

  await openTile(app, 'Invoice');
  await click(button('Ask the model…'));
  await agree('Have the model write', 'Start');
  await soon(dialog).toContainText('what will be sent');
  expect(server.requests).toEqual([]);
  await agree('what will be sent', 'Send');
  await soon(dialog).toContainText('changes the business system');
  expect(form.saved()).toEqual([]);
  await agree('changes the business system', 'Try it');
  await soon(app.cards.last()).toContainText('Submit');
  expect(form.saved()).toHaveLength(1);

  await form.close();
  const changed = await launchInvoice(desktop, 'say supplierLabel Creditor');
  await click(button('Run'));
  await click(button('Other ways'));
  await menuItem(app, 'Suggest a repair');
  await agree('Ask the model for a repair?', 'Send');
  await agree('Becomes', 'Approve and try');
  await soon(dialog).toContainText('The step is repaired');
  expect(await app.flowText('Invoice')).toContain('"Creditor" field');
  expect(changed.saved()).toEqual([]);
  await agree('The step is repaired', 'Play the rest');
  await soon.poll(changed.saved).toEqual(['saved Acme|||0|']);
  await runEnds(app, 'Passed');
  await click(button('Settings'));
  await page.getByRole('heading', { name: 'Agents' }).scrollIntoViewIfNeeded();
  await soon(page.getByRole('main')).toContainText('2 calls today');
  await picture('settings');
  server.close();
});
