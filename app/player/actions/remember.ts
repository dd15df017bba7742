import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { locateAll } from '../../locate/locate.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { isWhole } from '../../values/reading.ts';
import { hasDigit } from '../../values/text.ts';
import { blocked, failed } from '../halt.ts';
import { countOf, refuseCutOff, textsIn } from '../lists/whole-verdict.ts';
import { gather, openAreas } from '../lists/whole-view.ts';
import { redactIfCovered } from '../secrets/redaction.ts';
import type { Call } from '../run/run.ts';
import { refuseWithoutTree, seek } from '../search/seek.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { ActionOf, Pictures } from './pointing.ts';
import { wholeValue } from './whole-value.ts';

/** Time for a value to be filled in late, or for a caret beside it to blink off. */
const SECOND_LOOK_MS = 1200;

export async function remember(
  call: Call,
  { target, name }: ActionOf<'remember'>,
  { picture }: Pictures,
): Promise<void> {
  const { win, progress } = call;
  let found = await seek(call, target, { purpose: 'read', picture });
  const read = async () => {
    found = await seek(call, target, { purpose: 'read', picture });
    return textAt(found.place, found.snapshot);
  };
  let shown = await textAt(found.place, found.snapshot);
  const seen = win.lastSnapshot;
  const clear = async () => {
    if ((await win.snapshot(progress)) !== seen && win.stillMs >= win.pace.quietMs) shown = await read();
    return shown.text !== '' && shown.sure;
  };
  if (shown.text === '' || (!shown.sure && isWhole(shown)))
    await progress.until('a clear value', clear, SECOND_LOOK_MS);
  const what = capitalised(printTarget(target));
  if (shown.masked) throw blocked('unclear', `${what} is masked, so it cannot be remembered.`);
  if (!isWhole(shown)) shown = { ...shown, ...(await wholeValue(call, found, shown, what)) };
  await redactIfCovered(call.run, found.snapshot, [found.place.box], shown);
  if (!shown.sure && hasDigit(shown.text)) {
    throw blocked(
      'unclear',
      `${what} reads as "${shown.text}", but not clearly enough to rely on.`,
      'Make the text larger, or raise the picture quality of the remote session.',
    );
  }
  if (!shown.sure && shown.text !== '') call.degrade('The text was hard to read');
  call.remember(name, shown.text);
}

export async function rememberCount(call: Call, { target, name }: ActionOf<'remember-count'>): Promise<void> {
  const { win, progress } = call;
  const filled = await call.run.values.target(target);
  const find = async (seen: Snapshot) => {
    const snapshot = await win.withTree(seen, progress);
    refuseWithoutTree(filled, snapshot);
    await refuseCutOff(call, snapshot, textsIn(filled));
    return locateAll({ target: filled, purpose: 'act' }, snapshot);
  };
  let sweptAt: Snapshot | undefined;
  const count = await progress.until(printTarget(filled), async () => {
    const snapshot = await win.settledSnapshot(progress);
    if (snapshot === sweptAt) return undefined;
    const inView = await find(snapshot);
    const all = await gather(call, snapshot, { areas: openAreas(snapshot), inView, find });
    sweptAt = win.lastSnapshot;
    return countOf(all) || undefined;
  });
  if (count === undefined)
    throw failed(
      'missing',
      `${capitalised(printTarget(filled))} does not appear at all, so there is nothing to count.`,
    );
  call.remember(name, String(count));
}

export async function rememberValue(call: Call, { value, name }: ActionOf<'remember-value'>): Promise<void> {
  const { text, secret } = await call.run.values.fill(value);
  if (secret) throw blocked('value', 'A secret cannot be remembered.', 'Use it where it is typed.');
  call.remember(name, text);
}
