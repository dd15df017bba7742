import { BLANK_ORDER } from '../../resources/order-desk/record.ts';
import type { Order } from '../../resources/order-desk/record.ts';
import type { Form } from './form.ts';
import { person } from './person.ts';
import type { Pace, PaceName } from './person.ts';
import { until } from './until.ts';

/** For tasks that use only part of the form. */
export { BLANK_ORDER };

/** The practice task. */
export const TASK: Order = {
  customer: 'Acme Tools',
  quantity: '12',
  reference: 'PO-7731',
  pin: 'k7Qz4826',
  shipping: 'Express',
  giftWrap: true,
  urgent: true,
  printed: false,
  contract: '4500027611',
};

/** The start of the customer's name with a wrong key after it. */
export const typoIn = (customer: string) => `${customer.slice(0, 3)}x`;

/**
 * Does the task as a person would, typo included, and gives the time that it took. The contract's row must be in view.
 * With `pastes`, the reference must be on the clipboard.
 */
export async function demonstrate(
  form: Form,
  pace: Pace | PaceName = 'brisk',
  task: Order = TASK,
  { pastes = false } = {},
) {
  const user = person(form.desktop, pace);
  const click = async (control: string) => user.click(await form.where(control));
  const answers = () => form.events('saved').length + form.events('rejected').length;
  const [started, answersBefore] = [Date.now(), answers()];

  await click('customer');
  await user.type(typoIn(task.customer));
  await user.press('BackSpace');
  await user.type(task.customer.slice(3));
  for (const field of ['quantity', 'reference'] as const) {
    if (!task[field]) continue;
    await click(field);
    await (pastes && field === 'reference' ? user.press('ctrl+v') : user.type(task[field]));
  }
  if (task.contract) await click(`open:${task.contract}`);
  if (task.shipping !== BLANK_ORDER.shipping) {
    const chosenBefore = form.events('selected').length;
    await click('shipping');
    await click(`option:${task.shipping}`);
    await until('the option to be chosen', () => form.events('selected').length > chosenBefore);
  }
  if (task.giftWrap) await click('giftWrap');
  if (task.urgent) await click('flag');
  if (task.printed) await click('print');
  if (task.pin) {
    await click('pin');
    await user.type(task.pin);
  }
  await click('submit');
  await until('Order Desk to answer', () => answers() > answersBefore);
  return { durationMs: Date.now() - started };
}
