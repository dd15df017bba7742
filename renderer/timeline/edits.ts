import { indexOf, listOf, pathAt, sibling } from '../../app/flow/edit/paths.ts';
import { renameFlow, setLocale, setStepPicture } from '../../app/flow/edit/sections.ts';
import type { Place } from '../../app/flow/edit/step-nodes.ts';
import { duplicateStep, insertStep, moveStep, removeStep } from '../../app/flow/edit/steps.ts';
import type { NewStep } from '../../app/flow/edit/steps.ts';
import { setWindowTitle } from '../../app/flow/edit/windows.ts';
import { FLOW_VERSION } from '../../app/flow/model.ts';
import type { Picture } from '../../app/flow/model.ts';
import { numberSteps } from '../../app/flow/numbers.ts';
import { literal } from '../../app/flow/template.ts';
import { allSteps } from '../../app/flow/walk.ts';
import type { ReadyStep } from '../overlay/ready-steps.tsx';
import { edit, useOpenFlow } from './document.ts';

function withStep(text: string, place: Place, path: string, step: NewStep, picture?: Picture): string {
  const inserted = insertStep(text, place, step);
  return picture
    ? setStepPicture(inserted, path, picture, typeof step === 'string' ? /"([^"]+)"/.exec(step)?.[1] : undefined)
    : inserted;
}

export function firstStepFlow(
  name: string,
  window: string,
  { sentence, picture, then }: ReadyStep,
  locale?: string,
): string {
  const empty = setWindowTitle(setLocale(renameFlow(`version: ${FLOW_VERSION}\n`, name), locale), literal(window));
  const text = withStep(empty, { endOf: 'steps' }, 'steps.0', sentence, picture);
  return then ? insertStep(text, { endOf: 'steps' }, then) : text;
}

function exists(path: string | undefined): path is string {
  const { shown } = useOpenFlow.getState();
  return shown !== undefined && allSteps(shown).some((step) => step.path === path);
}

function isPart(path: string): boolean {
  const { shown } = useOpenFlow.getState();
  return shown !== undefined && numberSteps(shown)[path]?.isPart === true;
}

const firstPartOf = (path: string): string => (isPart(path) ? firstPartOf(sibling(path, -1)) : path);
const endOfLine = (path: string): string => (isPart(sibling(path, 1)) ? endOfLine(sibling(path, 1)) : path);

/** The last of the keys that are shown on this step's line. A key that is chosen by itself stands alone. */
export const lastPartOf = (path: string): string => (isPart(path) ? path : endOfLine(path));

/** Where new steps go: after the selected one, or else at the end. */
export function usualPlace(): Place {
  const { selected } = useOpenFlow.getState();
  return exists(selected) ? { after: lastPartOf(selected) } : { endOf: 'steps' };
}

export function addStep(step: NewStep, picture?: Picture, place = usualPlace()): void {
  const { shown } = useOpenFlow.getState();
  const path = shown ? pathAt(shown, place) : 'steps.0';
  edit((text) => withStep(text, place, path, step, picture), { select: path });
}

export const duplicate = (path: string) => edit((text) => duplicateStep(text, path), { select: sibling(path, 1) });

export function remove(path: string): void {
  edit((text) => removeStep(text, path), { select: exists(sibling(path, 1)) ? path : sibling(path, -1) });
}

/** Where a path points once the steps from `first` to `last` have gone. */
function without(path: string, first: string, last: string): string {
  const list = `${listOf(first)}.`;
  if (!path.startsWith(list)) return path;
  const [index, ...deeper] = path.slice(list.length).split('.');
  const count = indexOf(last) - indexOf(first) + 1;
  return Number(index) > indexOf(last) ? list + [Number(index) - count, ...deeper].join('.') : path;
}

/** Moves a step with its keys to one side of another's line. */
export function moveBeside(path: string, other: string, side: 'before' | 'after'): void {
  const last = lastPartOf(path);
  const beside = isPart(path) ? other : side === 'before' ? firstPartOf(other) : endOfLine(other);
  if (beside === path || beside === last) return;
  const select = without(sibling(beside, side === 'after' ? 1 : 0), path, last);
  edit((text) => moveStep(text, path, side === 'before' ? { before: beside } : { after: beside }, last), { select });
}

/** Past its neighbour or, at either end of a block, out of the block. */
export function nudge(path: string, by: -1 | 1): void {
  const neighbour = sibling(by < 0 ? path : lastPartOf(path), by);
  const beside = [neighbour, listOf(path).replace(/\.(steps|else)$/, '')].find(exists);
  if (beside !== undefined) moveBeside(path, beside, by < 0 ? 'before' : 'after');
}
