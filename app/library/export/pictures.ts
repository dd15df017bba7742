import { blackOut } from '../../desktop/frame.ts';
import { boundsOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { ActStep, Flow, Picture } from '../../flow/model.ts';
import type { Target } from '../../flow/sentence-model.ts';
import { ANY_TEXT, splitTemplate } from '../../flow/template.ts';
import { withoutValues } from '../../locate/scopes/among.ts';
import { HiddenValues } from '../../player/secrets/hidden-values.ts';
import { partsOf } from '../../screen/pictures/parts.ts';
import type { Engine } from '../../sight/engine.ts';
import { looseKey } from '../../values/text.ts';
import { allSteps } from '../../flow/walk.ts';
import { hasLabelBeside } from './picture-needs.ts';
import { trimPicture } from './trim-picture.ts';
import type { PictureUse } from './trim-picture.ts';

/** A picture as it will leave. */
export interface SharedPicture {
  readonly name: string;
  readonly picture: Picture;
  readonly steps: readonly string[];
  /** What the analyst should know of it before it leaves. */
  readonly warning?: string;
}

export interface PictureChoices {
  readonly dropped: readonly string[];
  readonly blackOut?: Readonly<Record<string, readonly FrameBox[]>>;
  readonly isForRuns: boolean;
}

/** The text as the demonstration had it, if the flow still says. */
function demonstrated(flow: Flow, template: string): string | undefined {
  const parts = splitTemplate(template).map((part) => {
    if (part.kind === 'text') return part.text;
    return part.kind === 'name' ? flow.params.find(({ name }) => name === part.name)?.default : undefined;
  });
  return parts.includes(undefined) ? undefined : parts.join('');
}

function useOf(flow: Flow, { action }: ActStep, written: Target): PictureUse {
  // `Type … into "Name"` need not say that it means a field.
  const noun = action.kind === 'set-checked' ? 'checkbox' : action.kind === 'select' ? 'dropdown' : 'field';
  const takesInput = ['fill', 'select', 'set-checked'].includes(action.kind);
  const target: Target =
    takesInput && written.kind !== 'cell' && written.kind !== 'guessed' ? { ...written, noun } : written;
  const anchors = [
    ...(('within' in target && target.within?.containing) || []),
    ...(target.kind === 'cell' ? [target.column] : []),
  ];
  return {
    target,
    label: target.kind === 'label' ? demonstrated(flow, target.label) : undefined,
    anchors: anchors.flatMap((anchor) => demonstrated(flow, anchor) ?? []),
    reads: action.kind === 'remember',
  };
}

function usesOf(flow: Flow): Map<string, (PictureUse & { readonly intent: string })[]> {
  const uses = new Map(Object.keys(flow.pictures).map((name) => [name, [] as (PictureUse & { intent: string })[]]));
  for (const step of allSteps(flow).filter((each) => each.kind === 'act')) {
    const { action, intent, picture = '', ontoPicture = '' } = step;
    if ('target' in action) uses.get(picture)?.push({ ...useOf(flow, step, action.target), intent });
    if ('pager' in action && action.pager) uses.get(picture)?.push({ ...useOf(flow, step, action.pager), intent });
    if ('onto' in action) uses.get(ontoPicture)?.push({ ...useOf(flow, step, action.onto), intent });
  }
  return uses;
}

/** Whether a text gives away one of the values. */
export function showsAny(values: readonly string[]): (text: string) => boolean {
  const hidden = new HiddenValues();
  for (const value of values) hidden.add(value);
  return (text) =>
    hidden.hideIn(text, '', 'prose') !== text || values.some((value) => looseKey(value) === looseKey(text));
}

function warningOn(beside: readonly string[] | undefined, isWeakened: boolean): string | undefined {
  const texts = [...new Set(beside)].map((text) => `"${text}"`).join(', ');
  const sentences = [
    beside && `It also shows ${texts || 'what is around the target'}, which a run needs to find the target.`,
    isWeakened && 'A value that was left out was beside the target, so this step may have to be pointed out again.',
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** The flow's pictures without the data around their targets. The flow has already lost the dropped values. */
export async function sharedPictures(flow: Flow, engine: Engine, choices: PictureChoices): Promise<SharedPicture[]> {
  const { images } = engine.desktop;
  const { dropped, isForRuns } = choices;
  const isDropped = showsAny(dropped);
  const shared: SharedPicture[] = [];
  for (const [name, uses] of usesOf(flow)) {
    const { png, ...recorded } = flow.pictures[name]!;
    const whole = await images.decode(Buffer.from(png, 'base64'));
    const trimmed = await trimPicture({ ...recorded, bitmap: whole }, engine.reader, { uses, dropped, isForRuns });
    const boxes = choices.blackOut?.[name];
    const bitmap = blackOut(trimmed.bitmap, boxes?.length === 0 ? [boundsOf(whole)] : (boxes ?? []));
    const isSame = Buffer.compare(bitmap.data, whole.data) === 0;
    const isBlank = !partsOf({ ...recorded, bitmap }).target || uses.some(({ target }) => hasLabelBeside(target));
    const among = recorded.among && withoutValues(recorded.among, isDropped);
    const picture: Picture = {
      ...recorded,
      png: isSame ? png : Buffer.from(await images.encode(bitmap, { format: 'png' })).toString('base64'),
      among,
      element: recorded.element && !isDropped(recorded.element.name) ? recorded.element : undefined,
      // A blank control that has lost its surroundings must not be taken for the only one without a label.
      twins: recorded.twins || (!isSame && !trimmed.beside && isBlank),
    };
    const written = isForRuns && among ? [...among.beside, ...among.above].filter((text) => text !== ANY_TEXT) : [];
    const beside = written.length > 0 ? [...(trimmed.beside ?? []), ...written] : trimmed.beside;
    shared.push({
      name,
      picture,
      steps: uses.map(({ intent }) => intent),
      warning: warningOn(beside, trimmed.isWeakened),
    });
  }
  return shared;
}
