import { textsIn } from '../../flow/references.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { saysMore } from '../../locate/text/captions.ts';
import { locateWithPicture } from '../../locate/pictures/locate-with-picture.ts';
import type { Located, Place, Query, Refusal } from '../../locate/place.ts';
import type { DecodedPicture } from '../../screen/pictures/parts.ts';
import { scrollAreas } from '../../screen/scrolling/areas.ts';
import { whatCameUp } from '../window/appeared.ts';
import { DIALOG_ADVICE } from '../window/dialogs.ts';
import type { Found } from './found.ts';
import { blocked } from '../halt.ts';
import type { Halt } from '../halt.ts';
import { stillInPlace } from './in-place.ts';
import { searchAlongRow } from '../lists/along-row.ts';
import { scrollToEnd } from '../lists/end-row.ts';
import { rankAt, rivalOutOfView } from '../lists/rivals.ts';
import { scrollBack, Sideways } from '../lists/sideways.ts';
import { outOfView } from '../lists/sweep.ts';
import { GIVE_UP_AFTER_MS, Obstacles } from './obstacles.ts';
import type { Call } from '../run/run.ts';
import { searchByScrolling } from './scroll-search.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { putSuggestionsAway } from './suggestions.ts';

/** A page that has only just changed may be about to change again, and is not worth the slow, closer looks. */
const LOOK_CLOSER_AFTER_MS = 150;
/** A window that has been still this long is not about to show the target by itself, so scrolling begins. */
const SCROLL_AFTER_MS = 300;
/** The same for a window that never holds still. */
const SCROLL_ANYWAY_MS = 2500;

export interface Seeking {
  readonly purpose?: Query['purpose'];
  /** A key of the flow's pictures. */
  readonly picture?: string;
  readonly scroll?: boolean;
}

export async function pictureNamed(call: Call, name: string | undefined): Promise<DecodedPicture | undefined> {
  const stored = name === undefined ? undefined : call.run.flow.pictures[name];
  if (!stored) return undefined;
  const { png, ...geometry } = stored;
  return { ...geometry, bitmap: await call.session.engine.desktop.images.decode(Buffer.from(png, 'base64')) };
}

function guessedPlace(call: Call, { x, y }: { x: number; y: number }, snapshot: Snapshot): Place {
  if (!call.session.options.allowGuessed) {
    throw blocked(
      'needs-person',
      'This step clicks a guessed point, which is switched off.',
      'Allow guessed clicks in the settings, or name the target.',
    );
  }
  const point = { x: x + (snapshot.window?.x ?? 0), y: y + (snapshot.window?.y ?? 0) };
  return {
    status: 'found',
    point,
    box: { ...point, width: 1, height: 1 },
    source: 'vision',
    degraded: true,
    candidates: [],
    notes: [],
  };
}

export function refuseWithoutTree(target: Target, snapshot: Snapshot): void {
  if (target.kind !== 'id' || snapshot.tree) return;
  const reason = `The id "${target.id}" cannot be found, because this program does not tell Reprise the ids of its controls.`;
  throw blocked('needs-tree', reason, 'Name the control by the words that it shows.');
}

const refusal = (status: Refusal['status'], reason: string, { candidates, notes }: Place): Refusal => ({
  status,
  reason,
  candidates,
  notes,
});

function haltFor(refusal: Refusal): Halt {
  if (refusal.isBehindDialog) return blocked('dialog', refusal.reason, DIALOG_ADVICE);
  return refusal.status === 'ambiguous'
    ? blocked('ambiguous', refusal.reason, 'Point at the right one, or name its row or the heading above it.')
    : blocked(
        'missing',
        refusal.reason,
        'Check that the program is on the right screen, or point at the right target.',
      );
}

/** One search for one target, which lasts until the target can be acted on or the step's time is up. */
class Seeker {
  private last?: { snapshot: Snapshot; located: Located };
  private lastWasQuick = false;
  private readonly obstacles: Obstacles;
  private scrolledAt?: Snapshot;
  /** "Save as draft" serves for "Save" only once no plain "Save" has been found further down, and never in a commit. */
  private partial: 'unseen' | 'set aside' | 'accepted' = 'unseen';
  /** A row out of view is known to match this well, so one that matches less is passed over. */
  private rankWanted?: number;
  /** The list has been looked through for a second such row. */
  private isOnlyRow = false;
  private wasAtEnd = false;
  private pages?: AsyncIterator<void>;
  private readonly began = Date.now();

  constructor(
    private readonly call: Call,
    private query: Query,
    private readonly scrolls: boolean,
  ) {
    this.obstacles = new Obstacles(call);
  }

  async seek(): Promise<Found> {
    const { call } = this;
    const sought = printTarget(this.query.target);
    const earlier = call.win.beforeLastAction;
    try {
      const found = await call.progress.until(sought, () => this.probe());
      if (found) return found;
      const cameUp =
        this.last && this.obstacles.current?.why !== 'dialog' ? whatCameUp(earlier, this.last.snapshot) : undefined;
      throw (this.obstacles.current ?? blocked('unclear', `${capitalised(sought)} kept moving.`)).adding(cameUp);
    } finally {
      if (this.last) await call.decide(sought, this.last.located, this.last.snapshot);
    }
  }

  private async locateIn(seen: Snapshot, quick = false): Promise<{ snapshot: Snapshot; located: Located }> {
    const { call } = this;
    const query = { ...this.query, quick };
    const snapshot = await call.win.withTree(seen, call.progress);
    if (this.last?.snapshot === snapshot && (quick || !this.lastWasQuick || this.last.located.status === 'found'))
      return this.last;
    this.lastWasQuick = quick;
    refuseWithoutTree(query.target, snapshot);
    const located =
      query.target.kind === 'guessed'
        ? guessedPlace(call, query.target, snapshot)
        : await locateWithPicture(query, snapshot);
    if (located.status !== 'found' || !(await this.isTooPartial(located, snapshot)))
      return (this.last = { snapshot, located });
    const text = this.rankWanted === undefined ? located.candidates[0]?.text : undefined;
    const longer = text ? `"${text}"` : 'some longer text';
    const reason = `Only a part of ${longer} matches ${printTarget(query.target)}.`;
    return (this.last = { snapshot, located: refusal('missing', reason, located) });
  }

  private async isTooPartial(place: Place, snapshot: Snapshot): Promise<boolean> {
    if (this.rankWanted !== undefined && (await rankAt(this.query, snapshot, place)) > this.rankWanted) return true;
    const { target, purpose } = this.query;
    if (this.call.gate.isCommit && purpose === 'act') {
      const isCaption = target.kind === 'label' && place.source === 'text' && !place.label;
      return place.partial === true || (isCaption && saysMore(snapshot.scene, place.box));
    }
    if (!place.partial || this.partial === 'accepted' || !this.scrolls) return false;
    this.partial = 'set aside';
    return true;
  }

  private async probe(): Promise<Found | undefined> {
    const { win, progress } = this.call;
    const previous =
      this.last?.located.status === 'found' ? { snapshot: this.last.snapshot, place: this.last.located } : undefined;
    // The control that was just set may still be moving. That matters only if it is the target, or is read.
    const mayHurry = !this.last && this.query.purpose === 'act';
    const seen = await (mayHurry ? win.snapshotPastTouched(progress) : win.settledSnapshot(progress));
    const mayStillCome =
      win.stillMs < LOOK_CLOSER_AFTER_MS && Date.now() - this.began < SCROLL_ANYWAY_MS && progress.remainingMs > 0;
    const { snapshot, located } = await this.locateIn(seen, mayStillCome);
    const { target, purpose } = this.query;
    const suggestions = purpose === 'act' && (await putSuggestionsAway(this.call, target, { snapshot, located }));
    if (suggestions === 'put away') return this.probe();
    this.obstacles.note(this.obstacleTo(located, snapshot));
    if (!this.obstacles.current && located.status === 'found') {
      const found = { snapshot, place: located };
      if (mayHurry && win.stillMs < win.pace.quietMs && win.wasTouched(snapshot, located.box)) return this.probe();
      if (await this.lookedForRivals(found)) return this.probe();
      return stillInPlace(found, await win.capture(progress), previous) ? found : undefined;
    }
    if (this.obstacles.current?.why === 'missing' && suggestions !== 'still filling' && this.mayScroll(snapshot)) {
      await this.scroll(snapshot);
      if (this.last?.located.status !== 'missing') return this.probe();
      if (await this.turnedPage()) return this.probe();
      if (this.partial === 'set aside') {
        this.partial = 'accepted';
        this.last = this.scrolledAt = undefined;
        progress.renew();
        return this.probe();
      }
    }
    this.obstacles.giveUpIfLasting(win.stillMs);
    return undefined;
  }

  /** A loop's row may be on another page of its table. */
  private async turnedPage(): Promise<boolean> {
    const { call, query } = this;
    const { soughtRow } = call.run;
    if (!soughtRow || !textsIn(query.target).includes(soughtRow.key)) return false;
    this.pages ??= soughtRow.pager.pagesAfterThis(call);
    if ((await this.pages.next()).done) return false;
    this.last = this.scrolledAt = undefined;
    call.progress.renew();
    return true;
  }

  /** True when the list was scrolled to look for a second such row, so that the target must be found again. */
  private async lookedForRivals({ snapshot, place }: Found): Promise<boolean> {
    const { target } = this.query;
    const end = 'within' in target ? target.within?.end : undefined;
    if (end) return this.scrolledToEnd({ snapshot, place }, end);
    if (this.isOnlyRow || this.query.row || !this.scrolls) return false;
    const rival = await rivalOutOfView(this.call, this.query, snapshot, place);
    if (rival.kind === 'twin') {
      this.last = { snapshot, located: refusal('ambiguous', rival.halt.message, place) };
      throw rival.halt;
    }
    if (rival.kind === 'better') [this.rankWanted, this.last] = [rival.rank, undefined];
    else if (rival.hasLooked) this.isOnlyRow = true;
    else return false;
    this.scrolledAt = undefined;
    this.call.progress.renew();
    return true;
  }

  /** Asked each time that the row is found, since the search may have scrolled back to see the headings. */
  private async scrolledToEnd(found: Found, end: 'first' | 'last'): Promise<boolean> {
    if (!(await scrollToEnd(this.call, found, end))) return false;
    if (this.wasAtEnd) throw outOfView(`its headings and its ${end} row are never in view together`);
    return (this.wasAtEnd = true);
  }

  private obstacleTo(located: Located, snapshot: Snapshot): Halt | undefined {
    const dialog = this.call.win.dialogs.objection(snapshot, located.status === 'found' ? located.point : undefined);
    if (dialog && this.query.purpose === 'act') return dialog;
    if (located.status !== 'found') return haltFor(located);
    if (!located.disabled || this.query.purpose === 'read') return undefined;
    return blocked(
      'disabled',
      `${capitalised(printTarget(this.query.target))} is disabled.`,
      'Something that it needs may be missing from the form.',
    );
  }

  /** Once, and again only when the page has since become another. */
  private mayScroll(snapshot: Snapshot): boolean {
    const { win } = this.call;
    const waited = win.stillMs >= SCROLL_AFTER_MS + win.pace.latencyMs || Date.now() - this.began > SCROLL_ANYWAY_MS;
    if (!this.scrolls || !waited) return false;
    if (!this.scrolledAt) return true;
    const known = new Set(this.scrolledAt.scene.lines.map((line) => line.text));
    return (
      Date.now() - this.began < this.call.run.timeoutMs &&
      snapshot.scene.lines.filter((line) => !known.has(line.text)).length > 3
    );
  }

  private async scroll(start: Snapshot): Promise<void> {
    const { call } = this;
    const { win, progress } = call;
    this.query = { ...this.query, row: undefined };
    let mayGoAlongRow = this.partial !== 'set aside';
    const find = async (page: Snapshot): Promise<true | undefined> => {
      if ((await this.locateIn(page)).located.status !== 'missing') return true;
      const row = mayGoAlongRow ? await searchAlongRow(call, this.query, page) : 'no row';
      mayGoAlongRow &&= row === 'no row';
      if (typeof row === 'string') return undefined;
      [this.query, this.last] = [{ ...this.query, row }, undefined];
      return true;
    };
    const upAndDown = async () => searchByScrolling(call, await win.snapshot(progress), { areas: scrollAreas, find });
    const isFound = (await find(await scrollBack(call, start))) ?? (await upAndDown());
    for (const area of isFound || !mayGoAlongRow ? [] : scrollAreas(await win.snapshot(progress))) {
      const sideways = new Sideways(call, await win.snapshot(progress), area);
      if ((await sideways.search(1, find)) ?? (await sideways.search(-1, find))) break;
    }
    this.scrolledAt = win.lastSnapshot;
  }
}

/** Waits for a target, scrolling for it if need be. It halts the step when there is not exactly one to act on. */
export async function seek(
  call: Call,
  target: Target,
  { purpose = 'act', picture, scroll = true }: Seeking = {},
): Promise<Found> {
  const [filled, decoded] = await Promise.all([call.run.values.target(target), pictureNamed(call, picture)]);
  return new Seeker(call, { target: filled, purpose, picture: decoded, scaleHint: call.win.scaleHint }, scroll).seek();
}

/** The settled window, once keys may be sent to whatever has its focus. */
export async function seekFocus(call: Call): Promise<Snapshot> {
  const { win, progress } = call;
  let snapshot = await win.settledSnapshot(progress);
  const clear = async () => !win.dialogs.objection((snapshot = await win.settledSnapshot(progress)));
  if (win.dialogs.objection(snapshot)) await progress.until('a dialog to close', clear, GIVE_UP_AFTER_MS);
  await call.show('before', snapshot);
  const objection = win.dialogs.objection(snapshot);
  if (objection) throw objection;
  return snapshot;
}
