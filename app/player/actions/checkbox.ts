import { toScreen } from '../../desktop/frame.ts';
import { grow } from '../../desktop/geometry.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import type { Place } from '../../locate/place.ts';
import { checkedAt, toggleStateAt } from '../../screen/inputs/toggle-state.ts';
import type { ToggleState } from '../../screen/inputs/toggle-state.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import { whatCameUp } from '../window/appeared.ts';
import type { Found } from '../search/found.ts';
import { carriedPlace } from '../search/found.ts';
import { blocked, failed } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { seek } from '../search/seek.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { clickAt } from './pointing.ts';
import type { ActionOf, Pictures } from './pointing.ts';
import { frozenSince } from './response.ts';

/** A hover or focus ring can make a box hard to judge. One that changed and then rests this long has toggled. */
const TRUST_CHANGE_AFTER_MS = 500;
/** A box with three states is back where it began after this many. */
const MAX_CLICKS = 3;

export const isChecked = (place: Place, snapshot: Snapshot): boolean | undefined =>
  place.node?.mixed ? undefined : (place.node?.checked ?? checkedAt(place, snapshot));

const isPlain = (state: ToggleState | 'unclear' | undefined) => state === 'checked' || state === 'unchecked';

/** The pointer may rest on the box and light it up. */
async function moveAside({ win, progress, gate }: Call, snapshot: Snapshot, place: Place): Promise<void> {
  await gate.move(toScreen(snapshot.frame, { x: place.point.x, y: Math.max(0, place.box.y - place.box.height) }));
  const changed = async () => !looksStill(snapshot.frame, (await win.capture(progress)).frame, grow(place.box, 2));
  await progress.until('the box to lose its hover', changed, TRUST_CHANGE_AFTER_MS + win.pace.allowanceMs);
}

async function withoutHover(call: Call, find: () => Promise<Found>): Promise<Found> {
  const found = await find();
  const { snapshot, place } = found;
  if (isPlain(toggleStateAt(place, snapshot)) || place.node?.mixed) return found;
  await moveAside(call, snapshot, place);
  return find();
}

/** Clicks once, and gives the state that the box comes to. Undefined when it does not answer. */
async function toggle(
  call: Call,
  { snapshot, place }: Found,
  from: ToggleState,
): Promise<ToggleState | 'unclear' | undefined> {
  const { win, progress } = call;
  const before = win.lastSnapshot ?? snapshot;
  const inside = grow(place.box, -Math.floor(place.box.height / 4));
  let isAside = false;
  await clickAt(call, snapshot, place.point, 'single', { ...place, isField: true });
  return progress.answer('the box to change', async () => {
    let now = await win.snapshot(progress);
    if (looksStill(before.frame, now.frame, grow(place.box, 2))) return undefined;
    const drawn = toggleStateAt({ ...place, node: undefined }, now);
    if ((from === 'checked' && drawn === 'unchecked') || (from === 'unchecked' && drawn === 'checked')) return drawn;
    // Anything else may be a hover, or a tick that is half drawn.
    if (win.stillMs < TRUST_CHANGE_AFTER_MS) return undefined;
    const stateIn = async (seen: Snapshot): Promise<ToggleState | 'unclear'> =>
      toggleStateAt(place, await win.withTree(seen, progress)) ?? 'unclear';
    let state = await stateIn(now);
    // A fill that follows an empty box is the tick, hover or not.
    if (!isPlain(state) && !isAside && !(state === 'filled' && from === 'unchecked')) {
      isAside = true;
      await moveAside(call, now, place);
      now = await win.settledSnapshot(progress);
      state = await stateIn(now);
    }
    const isRecoloured = state === 'filled' && !looksStill(before.frame, now.frame, inside);
    return state !== from || isRecoloured ? state : undefined;
  });
}

async function clickUntil(
  call: Call,
  found: Found,
  first: ToggleState,
  wanted: ToggleState,
  name: string,
): Promise<void> {
  let state = first;
  let target = found;
  for (let clicks = call.gate.isCommit ? 1 : MAX_CLICKS; clicks > 0; clicks--) {
    const next = await toggle(call, target, state);
    // What a click makes of an empty box is how this theme draws a checked one.
    if (next === wanted || (next === 'filled' && state === 'unchecked' && wanted === 'checked')) return;
    if (next === 'unclear' && state !== wanted && isPlain(state))
      return call.degrade('The box changed, but it is not clear whether it is ticked now');
    if (next === undefined || next === 'unclear') break;
    state = next;
    // Its focus ring now changes how its label reads, so the next click is checked against this snapshot.
    target = { snapshot: call.win.lastSnapshot ?? found.snapshot, place: found.place };
  }
  const now = call.win.lastSnapshot ?? found.snapshot;
  throw (
    frozenSince(found.snapshot, now) ??
    failed('no-response', `${name} was clicked, but is not ${wanted}.`, 'It may be disabled.').adding(
      whatCameUp(found.snapshot, now),
    )
  );
}

export async function setChecked(
  call: Call,
  { target, checked }: ActionOf<'set-checked'>,
  { picture }: Pictures,
): Promise<void> {
  const found = await withoutHover(call, () => seek(call, target, { picture }));
  const name = capitalised(printTarget(target));
  const wanted = checked ? 'checked' : 'unchecked';
  const state = toggleStateAt(found.place, found.snapshot);
  // A commit is clicked once at most, and these may need more.
  if (state === undefined || (call.gate.isCommit && (state === 'mixed' || (state === 'filled' && checked)))) {
    throw blocked(
      'unclear',
      `Reprise cannot see whether ${name} is ticked.`,
      'Use a Click step if it should be clicked whatever it shows.',
    );
  }
  if (state === wanted) call.progress.log(`It is already ${wanted}`);
  else await clickUntil(call, found, state, wanted, name);
  const snapshot = call.win.lastSnapshot ?? found.snapshot;
  const place = carriedPlace(found, snapshot);
  await call.session.entered.note(call, {
    name: printTarget(target),
    value: { kind: 'toggle', checked },
    snapshot,
    place,
  });
}
