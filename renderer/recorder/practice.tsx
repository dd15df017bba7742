import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';

export async function startPractice(): Promise<void> {
  go({ screen: 'live', window: await ask('practice.open'), practice: true });
}

export const PRACTICE_TASK =
  'Type any Customer and a Quantity, then press Submit. When it says "Order saved", press Stop.';

export function PracticeTask() {
  return (
    <>
      <li>
        Type any <b>Customer</b> and a <b>Quantity</b>, then press <b>Submit</b>.
      </li>
      <li>
        When it says "Order saved", press <b>Stop</b> on the small bar.
      </li>
    </>
  );
}
