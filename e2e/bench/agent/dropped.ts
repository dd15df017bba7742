import { writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { Attention } from '../../../app/agent/attention.ts';
import { workbookOf } from '../../../app/library/sheet/write.ts';
import { csvOf, inboxOn, startAgent } from '../../agent/inbox.ts';
import { brief, ORDER_FLOW, ordersOf } from '../../batch/orders.ts';
import { onDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import { reprise } from '../../support/reprise.ts';
import { until } from '../../support/until.ts';

const [GOOD, REPEATED, ROWS_EACH, KILLS] = [20, 5, 3, 5];
const DROPPED_OVER_MS = 120_000;
const LONGEST_WAIT_MS = 900_000;

async function filesOf(orders) {
  const good = await Promise.all(
    Array.from({ length: GOOD }, async (_, index) => {
      const rows = orders.slice(index * ROWS_EACH, (index + 1) * ROWS_EACH);
      if (index % 3 > 0)
        return { name: `orders ${index}.csv`, bytes: Buffer.from(csvOf(rows)), isSlow: index % 4 === 1 };
      const table = [['Customer', 'Quantity', 'Reference'], ...rows.map((row) => Object.values(row))];
      return {
        name: `orders ${index}.xlsx`,
        bytes: Buffer.from(await workbookOf(table, 'Orders')),
        isSlow: index % 2 === 0,
      };
    }),
  );
  const repeated = good.slice(0, REPEATED).map((file) => ({ ...file, name: `again ${file.name}`, isSlow: false }));
  const broken = [
    { name: 'broken cut.xlsx', bytes: good[0].bytes.subarray(0, 900) },
    { name: 'broken empty.csv', bytes: Buffer.alloc(0) },
    { name: 'broken columns.csv', bytes: Buffer.from('Supplier;Amount\r\nGlobex;12\r\n') },
    { name: 'broken picture.csv', bytes: Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex') },
    { name: 'broken quote.csv', bytes: Buffer.from('Customer;Quantity;Reference\r\n"Acme;3;999999\r\n') },
  ];
  return [...good, ...repeated, ...broken];
}

/** 30 files at random moments, and five SIGKILLs, each at a random moment of a row. By the form's own record. */
export function dropped(seed: number) {
  return onDesktop(async (desktop) => {
    const numbers = fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 1000 });
    const random = () => numbers.pop() / 1000;
    const form = await launchForm(desktop, 'tk', { delay: 700 });
    const { folder, namesIn } = inboxOn(desktop);
    const flow = join(desktop.folder, 'orders.flow.yaml');
    writeFileSync(flow, ORDER_FLOW);
    await reprise(['schedule', 'add', flow, '--watch', folder], { desktop });
    const orders = ordersOf(GOOD * ROWS_EACH);
    const files = await filesOf(orders);

    const dropping = files.map(async ({ name, bytes, isSlow }) => {
      await sleep(random() * DROPPED_OVER_MS);
      const handle = await open(join(folder, name), 'w');
      const size = Math.ceil(bytes.length / (isSlow ? 7 : 1));
      for (let at = 0; at < bytes.length; at += size) {
        await handle.write(bytes.subarray(at, at + size));
        if (isSlow) await sleep(random() * 4000);
      }
      await handle.close();
    });
    let agent = await startAgent(desktop);
    for (let kill = 0; kill < KILLS; kill++) {
      const target = form.saved().length + 1 + Math.floor(random() * 8);
      await until('more rows', () => form.saved().length >= target, LONGEST_WAIT_MS);
      await sleep(random() * 2500);
      agent.child.kill('SIGKILL');
      await agent.ended;
      agent = await startAgent(desktop);
    }
    await Promise.all(dropping);
    const isEmpty = () => namesIn('.').every((name) => name === 'done' || name === 'needs attention');
    await until('every file to be filed', isEmpty, LONGEST_WAIT_MS);

    function score(stage: string, waiting) {
      const saved = form.saved().map((order) => JSON.stringify(brief(order)));
      const times = orders.map((order) => saved.filter((other) => other === JSON.stringify(order)).length);
      const dataIn = (name) => namesIn(name).filter((file) => !file.includes('.results'));
      const counts = {
        savedOnce: times.filter((count) => count === 1).length,
        savedTwice: times.filter((count) => count > 1).length,
        savedWrongly: saved.length - times.reduce((a, b) => a + b),
        notSaved: times.filter((count) => count === 0).length,
        uncertain: waiting.length,
        done: dataIn('done').length,
        needsAttention: dataIn('needs attention').length,
      };
      console.log(stage, counts, dataIn('needs attention'));
      if (counts.savedTwice + counts.savedWrongly > 0 || counts.notSaved > counts.uncertain) process.exitCode = 1;
    }
    const attention = new Attention(desktop.home);
    const waiting = (await attention.list()).filter(({ kind }) => kind === 'row');
    score('Unattended:', waiting);
    if (waiting.length === 0) return;

    // As a person would: look each row up in the form's record, and try the files again.
    for (const { id, file, row } of waiting) {
      const { reference } = orders[Number(/\d+/.exec(file)[0]) * ROWS_EACH + row - 1];
      await attention.decide(
        id,
        form.saved().some((order) => order.reference === reference),
      );
    }
    for (const { id, file } of await attention.list()) if (!file.includes('broken')) await attention.decide(id, false);
    await until('every file to be filed again', isEmpty, LONGEST_WAIT_MS);
    score('After the decisions:', []);
  });
}
