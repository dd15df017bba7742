import { saysFailed, saysStored } from '../../values/wording.ts';
import type { Call } from '../run/run.ts';
import { answerIn } from './answer.ts';
import { NewMessages } from './new-messages.ts';

/** For how long past its timeout the answer to one row is awaited, so that the next row does not take it for its own. */
export const LATE_ANSWER_MS = 30_000;

/** Waits for the answer to a commit whose run was cut short. One that is on the screen may be it, or an older one. */
export async function awaitLateAnswer({ win, progress, run }: Call): Promise<void> {
  const first = await win.settledSnapshot(progress);
  const messages = new NewMessages(first);
  const showsOne = first.scene.lines.some(({ text }) => saysStored(text) || saysFailed(text));
  const hasSpoken = async () => {
    const said = messages.in(await win.settledSnapshot(progress)).filter(({ text }) => /\p{L}{3}/u.test(text));
    return said.length > 0 && answerIn(said, { typed: [], step: '', expected: '' })?.kind !== 'busy';
  };
  await progress.until('the answer to the last row', hasSpoken, run.timeoutMs + (showsOne ? 0 : LATE_ANSWER_MS));
}
