import { setLocale, setStepPicture } from '../../app/flow/edit/sections.ts';
import type { Place } from '../../app/flow/edit/step-nodes.ts';
import { duplicateStep, insertStep, moveStep, removeStep } from '../../app/flow/edit/steps.ts';
import type { NewStep } from '../../app/flow/edit/steps.ts';
import { renameFlow, setWindowTitle } from '../../app/flow/edit/sections.ts';
import { FLOW_VERSION } from '../../app/flow/model.ts';
import type { Picture } from '../../app/flow/model.ts';
import { literal } from '../../app/flow/template.ts';
import type { ReadyStep } from '../overlay/ready-steps.tsx';
import { edit, useOpenFlow } from './document.ts';
import { listOf, indexOf, sibling } from './paths.ts';
import { allSteps } from '../../app/flow/walk.ts';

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

/** The step after which new ones go. Undefined means at the end. */
export function insertionPoint(): string | undefined {
  const { selected } = useOpenFlow.getState();
  return exists(selected) ? selected : undefined;
}

export function addStep(step: NewStep, picture?: Picture): void {
  const after = insertionPoint() ?? useOpenFlow.getState().shown?.steps.at(-1)?.path;
  const path = after === undefined ? 'steps.0' : sibling(after, 1);
  edit((text) => withStep(text, after === undefined ? { endOf: 'steps' } : { after }, path, step, picture), {
    select: path,
  });
}

export const duplicate = (path: string) => edit((text) => duplicateStep(text, path), { select: sibling(path, 1) });

export function remove(path: string): void {
  edit((text) => removeStep(text, path), { select: exists(sibling(path, 1)) ? path : sibling(path, -1) });
}

/** Past its neighbour or, at either end of a block, out of the block. */
export function nudge(path: string, by: -1 | 1): void {
  const neighbour = sibling(path, by);
  const block = listOf(path).replace(/\.(steps|else)$/, '');
  const beside = exists(neighbour) ? neighbour : exists(block) ? block : undefined;
  if (beside === undefined) return;
  const select = beside === block && by > 0 ? sibling(block, 1) : beside;
  edit((text) => moveStep(text, path, by < 0 ? { before: beside } : { after: beside }), { select });
}

/** Where a path points once the step at `removed` has gone. */
function without(path: string, removed: string): string {
  const list = `${listOf(removed)}.`;
  if (!path.startsWith(list)) return path;
  const [index, ...deeper] = path.slice(list.length).split('.');
  return Number(index) > indexOf(removed) ? list + [Number(index) - 1, ...deeper].join('.') : path;
}

export function moveBeside(path: string, other: string, side: 'before' | 'after'): void {
  if (path === other) return;
  const select = without(sibling(other, side === 'after' ? 1 : 0), path);
  edit((text) => moveStep(text, path, side === 'before' ? { before: other } : { after: other }), { select });
}
