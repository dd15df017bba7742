import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brief, ORDER_FLOW, ordersOf } from '../batch/orders.ts';
import { launchForm } from '../support/form.ts';
import { reprise } from '../support/reprise.ts';
import { expect, test } from '../support/test.ts';
import { until } from '../support/until.ts';
import { familyOf } from '../support/usage.ts';
import { csvOf, inboxOn, startAgent } from './inbox.ts';

test('the agent posts what arrived while it was off, files it, and then holds no worker', async ({ desktop }) => {
  const { folder, drop, namesIn } = inboxOn(desktop);
  const orders = ordersOf(2);
  const flow = join(desktop.folder, 'orders.flow.yaml');
  writeFileSync(flow, ORDER_FLOW);
  drop('1 wrong.csv', 'Supplier\r\nGlobex\r\n');
  drop('2 orders.csv', csvOf(orders));
  drop('3 copy.csv', csvOf(orders.toReversed()));
  const schedule = async (...args) => (await reprise(['schedule', ...args, '--json'], { desktop })).json;
  const { id } = await schedule('add', flow, '--watch', folder);

  const agent = await startAgent(desktop);
  const form = await launchForm(desktop, 'tk');
  expect(await reprise(['agent'], { desktop, env: { REPRISE_HOME: desktop.folder } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running schedules on this desktop'),
  });

  await until('a notice for each file', () => agent.notices().some((notice) => notice.includes('3 copy.csv')), 180_000);
  expect(form.saved().map(brief)).toEqual(orders);
  expect(namesIn('done')).toEqual(['2 orders.csv', '2 orders.results.csv', '3 copy.csv', '3 copy.results.csv']);
  expect(namesIn('needs attention')).toEqual(['1 wrong.csv', '1 wrong.results.txt']);
  await until('the workers to end', () => familyOf(agent.child.pid).length === 1);
  expect(agent.notices()).toContain('"Post orders" is done. 2 orders.csv: 2 rows posted.');
  expect(await schedule('list')).toMatchObject([{ id, folder, last: { file: '3 copy.csv', rows: { earlier: 2 } } }]);

  agent.child.kill('SIGINT');
  expect((await agent.ended).code).toBe(130);
  expect([await schedule('remove', id), await schedule('list')]).toEqual([{ id }, []]);
});
