import { contains, grow } from '../../desktop/geometry.ts';
import { inputOf } from '../../flow/traits/table.ts';
import { isSecretLabel } from '../../flow/secrets/secret-labels.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { namesIn, plainText, splitTemplate, TODAY } from '../../flow/template.ts';
import { allSteps } from '../../flow/walk.ts';
import { locate } from '../../locate/locate.ts';
import { isCheckable, isTextInput } from '../../screen/element.ts';
import type { Element } from '../../screen/element.ts';
import { wordsOn } from '../elements.ts';
import { refusal } from '../scene-question.ts';
import type { Chosen } from '../scene-question.ts';
import type { RepairPackage } from './package.ts';
import { identifiersIn, turnsGrave } from './successor.ts';

export const labelOf = (target: Target): string =>
  target.kind === 'label' ? target.label : target.kind === 'cell' ? target.column : '';

const scopeOf = (target: Target) => ('within' in target ? target.within : undefined);

const SERVES: Readonly<Record<string, (element: Element) => boolean>> = {
  fill: isTextInput,
  select: isTextInput,
  'set-checked': isCheckable,
};

export const canServe = ({ step }: RepairPackage, element: Element): boolean =>
  step.action.target.kind === 'cell' || (SERVES[step.action.kind]?.(element) ?? true);

/** With the run's values in its row's identifiers. */
export function filledIn(target: Target, { values, loaded }: RepairPackage): Target {
  const within = scopeOf(target);
  if (!within || !('within' in target)) return target;
  const valueOf = (template: string) =>
    splitTemplate(template).map((part) => {
      const value = part.kind === 'text' ? part.text : part.kind === 'name' ? values[part.name] : undefined;
      if (value === undefined)
        throw refusal(`The saved run does not say what ${template} was in "${loaded.flow.name}".`);
      return value;
    });
  return { ...target, within: { ...within, containing: within.containing.map((text) => valueOf(text).join('')) } };
}

function typesSecret({ step: { action }, loaded }: RepairPackage): boolean {
  if (action.kind !== 'fill') return false;
  const isPlain = (name: string) => loaded.flow.params.some((param) => param.name === name && !param.secret);
  return isSecretLabel(labelOf(action.target)) || namesIn(action.text).some((name) => name !== TODAY && !isPlain(name));
}

/** What no repair can fix, so that no model is asked. */
export async function refuseHopeless(pack: RepairPackage): Promise<void> {
  const { target } = pack.step.action;
  const label = labelOf(target);
  if (plainText(label) === undefined)
    throw refusal(
      `${pack.reason} The step finds it by a value. A repair never changes one, since that could post to the wrong record.`,
    );
  if (pack.loaded.flow.redact.some((redaction) => redaction.kind === 'label' && redaction.label === label))
    throw refusal(`"${label}" is a hidden field. Change the step yourself, and its name under Details too.`);
  if (pack.cause === 'ambiguous' && target.kind === 'label' && target.ordinal !== undefined)
    throw refusal(`${pack.reason} A repair never picks among look-alikes. Point at the right one yourself.`);
  for (const identifier of scopeOf(filledIn(target, pack))?.containing ?? []) {
    const row = await locate({ target: { kind: 'label', label: identifier }, purpose: 'act' }, pack.actual);
    if (row.status === 'missing' || (row.status === 'ambiguous' && pack.cause === 'ambiguous'))
      throw refusal(
        `${pack.reason} A repair never changes a value or picks a row, since that could post to the wrong record.`,
      );
  }
}

/** The target that the step may have instead. These limits hold whoever proposed it. */
export async function allowedTarget(pack: RepairPackage, { target: named, element }: Chosen): Promise<Target> {
  const { action } = pack.step;
  const [within, old, now] = [scopeOf(action.target), labelOf(action.target), labelOf(named)];
  const swap = refusal('That would change a value, which could post to the wrong record.');
  if (!element) {
    if (within || identifiersIn(old)) throw swap;
    if (action.kind !== 'click' || pack.commits)
      throw refusal('Only a click that is no commit may become a guessed point.');
    return named;
  }
  if (!canServe(pack, element)) throw refusal(`This step cannot act on the ${element.role} "${wordsOn(element)}".`);
  if (identifiersIn(old) !== identifiersIn(now) || (!within && scopeOf(named)?.kind === 'row')) throw swap;
  if (turnsGrave(old, now)) throw refusal(`"${now}" does not do what "${old}" did.`);
  if (!pack.commits && inputOf({ ...action, target: named }).isWorded)
    throw refusal(`"${now}" changes the business system, and "${old}" did not.`);
  if (typesSecret(pack) && !isSecretLabel(now)) throw refusal(`A secret is not moved to the field "${now}".`);
  const isTaken = allSteps(pack.loaded.flow).some(
    (step) => step.kind === 'act' && 'target' in step.action && now !== old && labelOf(step.action.target) === now,
  );
  if (now && isTaken) throw refusal(`Another step already uses "${now}", so it is not what "${old}" became.`);
  if (!within) return named;

  if (named.kind !== 'label' && named.kind !== 'cell') throw swap;
  const target = { ...named, within, ...('ordinal' in named && { ordinal: undefined }) };
  const place = await locate({ target: filledIn(target, pack), purpose: 'act' }, pack.actual);
  if (place.status !== 'found' || !contains(grow(element.box, 2), place.point)) throw swap;
  return target;
}
