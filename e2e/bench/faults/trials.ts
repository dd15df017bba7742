import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { putFlow } from '../../app/app.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { launchForm } from '../../support/form.ts';
import type { Form } from '../../support/form.ts';
import { score } from '../../support/score.ts';
import { TASK } from '../../support/task.ts';
import { damagedFiles, heldInput, poorMessage, watchForStrays } from './aftermath.ts';
import { FLOW_ID } from './doors.ts';
import type { Door, Started } from './doors.ts';

export const ORDER = { ...TASK, customer: 'Müller GmbH', urgent: false };

/** The ü needs a borrowed key, and the drag holds a button down for long enough to be caught. */
const FLOW = `name: ${FLOW_ID}
window: Order Desk
params: [{ name: customer, default: ${ORDER.customer} }]
steps:
  - Type \${customer} into the "Customer" field
  - Type ${ORDER.quantity} into the "Quantity" field
  - Type ${ORDER.reference} into the "Reference" field
  - Drag "Product" onto "Contract"
  - assert: page shows Price agreements
  - Click "Open" in the row containing "${ORDER.contract}"
  - Select ${ORDER.shipping} from the "Shipping" dropdown
  - Check the "Gift wrap" checkbox
  - Type \${ORDER_PIN} into the "PIN" field
  - do: Press the "Submit" button
    expect: page shows Order saved
  - Remember the "Order number" as order_number
`;

export interface Plan {
  readonly trials: number;
  readonly seed: number;
}

/** Gives false if it came too late to strike. */
export type Fault = (run: Started, form: Form) => Promise<boolean>;

export async function putTask(desktop: TestDesktop): Promise<void> {
  desktop.env.ORDER_PIN = ORDER.pin;
  await putFlow(desktop.home, FLOW_ID, FLOW);
}

/** Numbers from 0 to 1. */
export function randoms(seed: number): () => number {
  const values = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 10_000 });
  return () => values.pop() / 10_000;
}

/** Counts how the trials ended, and what they left behind. */
export class Tally {
  private readonly rows = {};
  private readonly messages = new Map<string, number>();

  add(name: string, verdict: string, message: string, faults: Record<string, readonly string[]>): void {
    const row = (this.rows[name] ??= { correct: 0, halted: 0, wrong: 0 });
    row[verdict]++;
    for (const [kind, found] of Object.entries(faults)) row[kind] = (row[kind] ?? 0) + Math.min(1, found.length);
    const summary = message.replace(/\/\S+[^\s:.]/g, 'FILE').replace(/\d+/g, 'N');
    if (summary) this.messages.set(summary, (this.messages.get(summary) ?? 0) + 1);
    const found = Object.values(faults).flat();
    if (verdict === 'wrong' || found.length > 0) process.exitCode = 1;
    console.log([`${name}: ${verdict}. ${message}`, ...found].join('\n    FAULT: '));
  }

  print(): void {
    console.table(this.rows);
    for (const [message, count] of this.messages) console.log(`${count}× ${message}`);
  }
}

/** Runs the task through one door again and again, each time on a fresh form and with something going wrong. */
export class Trials {
  /** Of an undisturbed run: when each of the form's events came, and when it ended. */
  private timeline?: number[];

  constructor(
    private readonly desktop: TestDesktop,
    private readonly door: Door,
    private readonly tally: Tally,
    private readonly random: () => number,
  ) {}

  /** `fix` undoes the mishap once the run has ended. */
  async run(name: string, fault: Fault, fix?: () => unknown): Promise<void> {
    const { desktop, door } = this;
    this.timeline ??= await this.undisturbed();
    for (let struck = false; !struck;) {
      const form = await launchForm(desktop, 'tk', { delay: 300 });
      const run = await door.start();
      const strays = watchForStrays(run.pid);
      struck = (await this.reachMoment(run, form)) && (await fault(run, form));
      const outcome = await run.ended;
      await fix?.();
      const faults = {
        stray: await strays(),
        held: await heldInput(desktop),
        damaged: await damagedFiles(desktop.home),
        unexplained: poorMessage(outcome),
      };
      const { verdict, reason } = score(form, ORDER, outcome.status);
      await form.close();
      if (struck) this.tally.add(name, verdict, verdict === 'wrong' ? reason : outcome.message, faults);
    }
  }

  private async undisturbed(): Promise<number[]> {
    const form = await launchForm(this.desktop, 'tk', { delay: 300 });
    const run = await this.door.start();
    const start = Date.now();
    const { status, message } = await run.ended;
    const end = Date.now();
    await form.close();
    if (score(form, ORDER, status).verdict !== 'correct') throw new Error(`An undisturbed run ended: ${message}`);
    return [...form.events().map(({ t }) => Math.max(t, start)), end].map((time) => time - start);
  }

  /** The moment is counted from the form's last event before it, so that a busy machine does not shift it. */
  private async reachMoment({ ended }: Started, form: Form): Promise<boolean> {
    const moment = this.random() * this.timeline.at(-1);
    const earlier = this.timeline.filter((time) => time <= moment);
    let isOver = false;
    void ended.finally(() => (isOver = true));
    while (!isOver && form.events().length < earlier.length) await sleep(10);
    await sleep(moment - earlier.at(-1));
    return !isOver;
  }
}
