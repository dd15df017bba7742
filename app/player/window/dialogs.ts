import { asDialogs } from '../../desktop/as-dialogs.ts';
import { toFrameBox } from '../../desktop/frame.ts';
import { centreOf, contains } from '../../desktop/geometry.ts';
import type { FrameBox, FramePoint } from '../../desktop/geometry.ts';
import { describeWindow } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { Flow } from '../../flow/model.ts';
import { allSteps } from '../../flow/walk.ts';
import type { Engine } from '../../sight/engine.ts';
import { blocked } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Capture, Snapshot } from './snapshot.ts';

const LINES_QUOTED = 4;

/**
 * What the last action may open. A recorded step names its dialog or opens none. A hand-written click may open any.
 */
export type Opening = { readonly title: string } | 'any' | 'none';

/**
 * `declared`: the demonstration met it. `plausible`: a step may act in it, but not behind it. `older`: it was open
 * before the run, perhaps as a palette, and shuts the window out only while it has the focus.
 */
type Standing = 'declared' | 'plausible' | 'older' | 'unexpected' | 'handled';

const wordsOf = (title: string): string[] => title.toLowerCase().match(/\p{L}+/gu) ?? [];

/** Titles often carry a file name or a number, so it is enough that they begin alike. */
const alike = (a: string, b: string) => wordsOf(a)[0] === wordsOf(b)[0];

/** Many programs open a form as a window with no owner. One that a step says it opens counts as a dialog. */
export function withOpenedForms(engine: Engine, flow: Flow): Engine {
  const opened = allSteps(flow).flatMap((step) => (step.kind === 'act' && step.opens ? [step.opens] : []));
  if (opened.length === 0) return engine;
  const driven = [flow.surface, ...Object.values(flow.surfaces)].flatMap(
    (surface) => surface?.title.toLowerCase() ?? [],
  );
  const isForm = ({ title }: WindowInfo) =>
    opened.includes(title) ||
    (opened.some((other) => alike(other, title)) && !driven.some((part) => title.toLowerCase().includes(part)));
  return { ...engine, desktop: { ...engine.desktop, windows: asDialogs(engine.desktop.windows, isForm) } };
}

/** Remembers which of a window's dialogs the flow has reason to expect. */
export class Dialogs {
  private readonly standings = new Map<string, Standing>();
  private opening?: Opening;

  expect(opening: Opening): void {
    this.opening = opening;
  }

  /** A handler is there to deal with whatever is open. */
  acceptAll(): void {
    for (const [id, standing] of this.standings) if (standing === 'unexpected') this.standings.set(id, 'handled');
  }

  /** What a handler left open is unexpected again. */
  endHandling(): void {
    for (const [id, standing] of this.standings) if (standing === 'handled') this.standings.set(id, 'unexpected');
  }

  notice(capture: Capture): void {
    const open = dialogsIn(capture);
    for (const id of this.standings.keys()) if (!open.some((dialog) => dialog.id === id)) this.standings.delete(id);
    for (const dialog of open) {
      const standing = this.standingOf(dialog);
      // A title may arrive a moment after its window, so a known dialog can still prove to be the declared one.
      if (!this.standings.has(dialog.id) || standing === 'declared') this.standings.set(dialog.id, standing);
    }
  }

  /** Why input may not go to this point, or to the focus, while these dialogs are open. */
  objection(snapshot: Snapshot, point?: FramePoint): Halt | undefined {
    const open = dialogsIn(snapshot);
    const inside = (window: WindowInfo) => !point || contains(toFrameBox(snapshot.frame, window.box), point);
    const behind = !snapshot.family.some((window) => window.id !== snapshot.root.id && inside(window));
    const shutsOut = ({ id }: WindowInfo) =>
      this.standings.get(id) === 'plausible' || (this.standings.get(id) === 'older' && id === snapshot.focus.id);
    const culprit =
      open.find(({ id }) => this.standings.get(id) === 'unexpected') ?? (behind ? open.find(shutsOut) : undefined);
    if (culprit) return blockedBy(`dialog is open: ${describeDialog(snapshot, culprit)}`);
    const [stranger] = snapshot.unnamedWindows;
    return stranger && blockedBy(`window of the same program has opened: ${describeWindow(stranger)}`);
  }

  isUnexpected({ id }: WindowInfo): boolean {
    return this.standings.get(id) === 'unexpected';
  }

  /** Whether the dialog that the last action should open has the focus. */
  isAwaitedOpen({ focus }: Capture): boolean {
    return this.standings.get(focus.id) === 'declared' && this.standingOf(focus) === 'declared';
  }

  /** A check has found its text in these places, so the flow knows of the dialogs that show it. */
  acknowledge(snapshot: Snapshot, places: readonly FrameBox[]): void {
    for (const { id, box } of dialogsIn(snapshot)) {
      const shows = places.some((place) => contains(toFrameBox(snapshot.frame, box), centreOf(place)));
      if (shows && this.standings.get(id) === 'unexpected') this.standings.set(id, 'plausible');
    }
  }

  private standingOf(dialog: WindowInfo): Standing {
    if (this.opening === undefined) return 'older';
    if (this.opening === 'any') return 'plausible';
    return this.opening !== 'none' && alike(this.opening.title, dialog.title) ? 'declared' : 'unexpected';
  }
}

export const dialogsIn = ({ family, root }: Capture): WindowInfo[] =>
  family.filter((window) => window.kind !== 'popup' && window.id !== root.id);

export function describeDialog(snapshot: Snapshot, dialog: WindowInfo): string {
  const box = toFrameBox(snapshot.frame, dialog.box);
  const lines = snapshot.scene.lines.filter((line) => contains(box, centreOf(line.box))).slice(0, LINES_QUOTED);
  const says = lines.length > 0 ? `, which says "${lines.map((line) => line.text).join(' ')}"` : '';
  return `${describeWindow(dialog)}${says}`;
}

export const DIALOG_ADVICE = 'Close it and continue, or tell the flow what to do when this popup appears.';

function blockedBy(what: string): Halt {
  return blocked('dialog', `An unexpected ${what}.`, DIALOG_ADVICE);
}
