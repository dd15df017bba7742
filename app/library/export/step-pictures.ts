import { blackOut } from '../../desktop/frame.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { boundsOf } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import type { ActStep, Flow } from '../../flow/model.ts';
import { plainText } from '../../flow/template.ts';
import { allSteps, pictureOf } from '../../flow/walk.ts';
import { withoutData } from '../../screen/pictures/without-data.ts';
import type { Engine } from '../../sight/engine.ts';
import { readScene } from '../../sight/read-scene.ts';
import { looseKey } from '../../values/text.ts';
import { Demonstration, safePictureKey } from '../flows/demonstration.ts';
import type { LoadedFlow } from '../flows/flow-file.ts';
import { History } from '../runs/history.ts';
import { PassedRuns } from '../runs/passed-runs.ts';
import type { PassedStep } from '../runs/passed-runs.ts';
import type { ExportChoices } from './choices.ts';
import { WINDOW_PICTURE } from './contents.ts';
import { showsAny } from './pictures.ts';
import { withoutValuesShown } from './trim-picture.ts';

/** What a process document shows of one step. */
export interface StepPicture {
  /** What the export's choices call it. */
  readonly name: string;
  readonly bitmap: Bitmap;
  readonly target: FrameBox;
}

export interface PictureSources {
  readonly original: LoadedFlow;
  /** The flow as it leaves, with its own pictures trimmed. */
  readonly leaving: Flow;
  /** The values that were left out of it. */
  readonly dropped: readonly string[];
  readonly choices: ExportChoices;
}

type Shown = Omit<StepPicture, 'name'>;

/** Where the step acted. Text that went to no named field is found by what it says afterwards. */
async function placeIn({ trace, step }: PassedStep, { action }: ActStep) {
  const { located, frame } = step.decisions.find((decision) => decision.located.status === 'found') ?? {};
  if (frame && located?.status === 'found') return { frame, target: located.box };
  const last = step.frames.at(-1);
  if (action.kind !== 'type' || !last?.reading) return undefined;
  const typed = plainText(action.text) ?? trace.model.params[action.text.slice(2, -1)];
  const [line, twin] = (await trace.reading(last.reading)).filter(
    ({ text }) => typed && looseKey(text) === looseKey(typed),
  );
  return line && !twin ? { frame: last, target: line.box } : undefined;
}

async function fromRun(passed: PassedStep | undefined, step: ActStep, engine: Engine): Promise<Shown | undefined> {
  const place = passed && (await placeIn(passed, step));
  const png = place && (await passed.trace.frame(place.frame.name));
  if (!png) return undefined;
  const { action } = step;
  const scene = await readScene(await engine.desktop.images.decode(png), engine.reader);
  const label = 'target' in action && action.target.kind === 'label' ? plainText(action.target.label) : undefined;
  const isValue = showsAny(Object.values(passed.trace.model.params));
  const { target } = place;
  return { bitmap: withoutData({ scene, origin: { x: 0, y: 0 } }, { target, label, isValue }), target };
}

/**
 * Each step's window with its data hidden, by path: as it was recorded, or else as the last run that passed saw it.
 * A step that has neither shows its own small picture.
 */
export async function* stepPictures(
  { original, leaving, dropped, choices }: PictureSources,
  engine: Engine,
  home: string,
): AsyncGenerator<readonly [path: string, picture: StepPicture]> {
  const { flow, file } = original;
  const { images } = engine.desktop;
  const { dropPictures = [], blackOut: black = {} } = choices;
  const demonstration = new Demonstration(home, file);
  const runs = await PassedRuns.of(History.of(home, file));
  const trimmed = new Map(allSteps(leaving).map((step) => [step.path, pictureOf(step, leaving)]));

  async function windowOf(step: ActStep): Promise<Shown | undefined> {
    const recorded = await demonstration.safePicture(safePictureKey(flow, step));
    const shown = recorded
      ? { ...recorded, bitmap: await images.decode(recorded.png) }
      : await fromRun(runs.find(step), step, engine);
    if (!shown) return undefined;
    const { target } = shown;
    const bitmap = await withoutValuesShown(shown.bitmap, engine.reader, dropped);
    // What was blacked out of the step's own picture is black here too.
    const { box = target } = pictureOf(step, flow) ?? {};
    const own = black[step.picture ?? ''];
    const boxes =
      own?.length === 0
        ? [boundsOf(bitmap)]
        : own?.map((part) => ({ ...part, x: part.x - box.x + target.x, y: part.y - box.y + target.y }));
    return { target, bitmap: blackOut(bitmap, boxes ?? []) };
  }

  async function cropOf({ path }: ActStep): Promise<Shown | undefined> {
    const crop = trimmed.get(path);
    return crop ? { bitmap: await images.decode(Buffer.from(crop.png, 'base64')), target: crop.box } : undefined;
  }

  for (const step of allSteps(flow)) {
    const name = WINDOW_PICTURE + safePictureKey(flow, step);
    if (step.kind !== 'act' || step.disabled || [name, step.picture].some((own) => own && dropPictures.includes(own)))
      continue;
    const shown = (await windowOf(step)) ?? (await cropOf(step));
    if (shown) yield [step.path, { ...shown, name, bitmap: blackOut(shown.bitmap, black[name] ?? []) }];
  }
}
