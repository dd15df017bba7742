import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { locateAll } from '../../locate/locate.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { isWhole } from '../../values/reading.ts';
import { hasDigit } from '../../values/text.ts';
import type { Call } from '../call.ts';
import { blocked, failed } from '../halt.ts';
import { countOf, refuseCutOff, textsIn } from '../lists/whole-verdict.ts';
import { gather, openAreas } from '../lists/whole-view.ts';
import { redactIfCovered } from '../redaction.ts';
import { refuseWithoutTree, seek } from '../seek.ts';
import type { Look } from '../stage.ts';
import type { ActionOf, Pictures } from './pointing.ts';
import { wholeValue } from './whole-value.ts';

/** Time for a value to be filled in late, or for a caret beside it to blink off. */
const SECOND_LOOK_MS = 1200;

export async function remember(
  call: Call,
  { target, name }: ActionOf<'remember'>,
  { picture }: Pictures,
): Promise<void> {
  const { stage, progress } = call;
  let found = await seek(call, target, { purpose: 'read', picture });
  const read = async () => {
    found = await seek(call, target, { purpose: 'read', picture });
    return textAt(found.place, found.look);
  };
  let shown = await textAt(found.place, found.look);
  const seen = stage.lastLook;
  const clear = async () => {
    if ((await stage.look(progress)) !== seen && stage.stillMs >= stage.pace.quietMs) shown = await read();
    return shown.text !== '' && shown.sure;
  };
  if (shown.text === '' || (!shown.sure && isWhole(shown)))
    await progress.until('a clear value', clear, SECOND_LOOK_MS);
  const what = capitalised(printTarget(target));
  if (shown.masked) throw blocked('unclear', `${what} is masked, so it cannot be remembered.`);
  if (!isWhole(shown)) shown = { ...shown, ...(await wholeValue(call, found, shown, what)) };
  await redactIfCovered(call.run, found.look, [found.place.box], shown);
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
  const { stage, progress } = call;
  const filled = await call.run.values.target(target);
  const find = async (seen: Look) => {
    const look = await stage.withTree(seen, progress);
    refuseWithoutTree(filled, look);
    await refuseCutOff(call, look, textsIn(filled));
    return locateAll({ target: filled, purpose: 'act' }, look);
  };
  let sweptAt: Look | undefined;
  const count = await progress.until(printTarget(filled), async () => {
    const look = await stage.settledLook(progress);
    if (look === sweptAt) return undefined;
    const inView = await find(look);
    const all = await gather(call, look, { areas: openAreas(look), inView, find });
    sweptAt = stage.lastLook;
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
