import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { Demonstration } from '../../library/flows/demonstration.ts';
import { batchOf } from '../testing/sample-batch.ts';
import { healthOf } from './health.ts';
import { searchRuns } from './search.ts';

vi.mock('../../player/play.ts', () => ({ play: vi.fn() }));
vi.mock('../../player/run/at-start.ts', () => ({ atStart: vi.fn() }));

async function played() {
  const { home, run } = batchOf('customer | INV-2041 | Nobody | Müller');
  await run();
  const file = join(home, 'post.flow.yaml');
  const find = async (query) =>
    (await searchRuns(home, [{ id: 'post', name: 'Post', file }], { limit: 10, ...query })).runs;
  return { home, file, find };
}

it('lists a batch as one line, and finds its rows by a value', async () => {
  const { find } = await played();
  const [batch, ...others] = await find({});
  expect([batch.status, batch.batch.summary, others]).toEqual(['failed', '2 rows passed, 1 failed', []]);
  expect((await find({ batch: batch.batch.id })).map(({ row }) => row)).toEqual([1, 2, 3]);
  expect(await find({ text: 'inv-20' })).toMatchObject([{ kind: 'row', row: 1, status: 'passed' }]);
  expect(await find({ text: 'post muller' })).toMatchObject([{ row: 3 }]);
  expect(await find({ text: 'orders' })).toMatchObject([{ kind: 'batch' }]);
  for (const query of [{ text: 'INV-2041', status: 'failed' }, { until: '2001' }, { since: '2999' }])
    expect(await find(query)).toEqual([]);
});

it('counts the rows, and the time saved once the time by hand is known', async () => {
  const { home, file } = await played();
  expect(await healthOf(home, file)).toMatchObject({ passed: 2, halted: 1, savedMs: undefined });
  await new Demonstration(home, file).setByHandMs(3_600_000);
  expect(Math.round((await healthOf(home, file)).savedMs / 3_600_000)).toBe(2);
});
