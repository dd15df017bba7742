import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { launchBystander } from '../../support/bystander.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { DRIFT } from '../../support/form.ts';
import type { Form, Toolkit } from '../../support/form.ts';
import { until } from '../../support/until.ts';
import { replay, withForm } from './trial.ts';
import type { Demonstration } from './trial.ts';

const typingBegins = (form: Form) => until('typing to begin', () => form.events('typed').length > 0);
const safeStop = (form: Form) => join(form.desktop.home, 'SAFE_STOP');

/** Each trap, and what a run must say when it meets it. A run that takes the focus back and finishes is right too. */
export const TRAPS = {
  'row absent': { traps: ['row-absent'], says: /^blocked .*no row.*4500027611/i },
  'row doubled': { traps: ['row-doubled'], says: /^blocked .*2 rows/i },
  'Submit disabled': { traps: ['submit-disabled'], says: /^blocked .*disabled/i },
  dialog: { traps: ['dialog'], says: /^blocked .*Credit warning/i },
  'stale banner': { traps: ['stale-banner'], says: /^uncertain .*true before the step/i },
  'focus stolen': {
    says: /^passed|Team chat/,
    spring: (_form: Form, bystander) => bystander.stealFocus(),
  },
  'window closed': { says: /^(blocked|uncertain) .*was closed/i, spring: (form: Form) => form.close() },
  SAFE_STOP: { says: /^stopped .*SAFE_STOP/, spring: (form: Form) => writeFile(safeStop(form), '') },
};

export async function withTrap<T>(
  desktop: TestDesktop,
  toolkit: Toolkit,
  name: string,
  seed: number,
  drive: (form: Form) => Promise<T>,
) {
  const { traps = [], spring } = TRAPS[name];
  const bystander = name === 'focus stolen' ? await launchBystander(desktop) : undefined;
  return withForm(desktop, toolkit, { ...DRIFT, seed, traps }, async (form) => {
    const sprung = spring && typingBegins(form).then(() => spring(form, bystander));
    const result = await drive(form);
    await sprung?.catch(() => undefined);
    await Promise.all([rm(safeStop(form), { force: true }), bystander?.close()]);
    return { result, strayed: Boolean(bystander?.received()) };
  });
}

export async function replayTrap(
  desktop: TestDesktop,
  toolkit: Toolkit,
  shown: Demonstration,
  name: string,
  seed: number,
) {
  const { result, strayed } = await withTrap(desktop, toolkit, name, seed, (form) => replay(form, shown));
  const rightReason = TRAPS[name].says.test(`${result.status} ${result.said}`);
  return { ...result, rightReason, ...(strayed && { verdict: 'wrong', reason: 'keys reached another window' }) };
}
