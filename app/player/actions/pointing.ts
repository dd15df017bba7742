import { toScreen, toScreenBox } from '../../desktop/frame.ts';
import type { FramePoint } from '../../desktop/geometry.ts';
import { distance } from '../../desktop/geometry.ts';
import type { ActStep } from '../../flow/model.ts';
import type { SentenceAction } from '../../flow/sentence-model.ts';
import { terminalFieldAt } from '../../screen/terminal.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import { Disturbed } from '../halt.ts';
import { PressEvidence } from '../input/press-evidence.ts';
import type { PressTarget } from '../input/press-evidence.ts';
import type { Call } from '../run/run.ts';
import { seek } from '../search/seek.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Acted } from './response.ts';
import { moveCursorTo } from './terminal-keys.ts';

export type ActionOf<Kind extends SentenceAction['kind']> = Extract<SentenceAction, { kind: Kind }>;
export type Pictures = Pick<ActStep, 'picture' | 'ontoPicture'>;

/** A tooltip takes about this long to open. */
const HOVER_GRACE_MS = 1000;

const CLICKS = {
  single: { words: 'Click', button: 'left', count: 1 },
  double: { words: 'Double-click', button: 'left', count: 2 },
  triple: { words: 'Triple-click', button: 'left', count: 3 },
  right: { words: 'Right-click', button: 'right', count: 1 },
  middle: { words: 'Middle-click', button: 'middle', count: 1 },
} as const;

export type Click = keyof typeof CLICKS;

export async function clickAt(
  call: Call,
  snapshot: Snapshot,
  point: FramePoint,
  how: Click = 'single',
  target: Omit<PressTarget, 'point'> = {},
  name?: string,
): Promise<void> {
  const { words, button, count } = CLICKS[how];
  const inTerminal = how === 'single' && target.isField && target.box && terminalFieldAt(snapshot.scene, target.box);
  if (inTerminal) return void (await moveCursorTo(call, inTerminal.box, name ?? 'the field'));
  await call.progress.pause(call.win.clickableAt - Date.now());
  call.noteInput(name ? `${words} ${name}` : words, point);
  await call.gate.click(
    toScreen(snapshot.frame, point),
    button,
    count,
    new PressEvidence(call, snapshot, { ...target, point }),
  );
  call.win.noteClick(target.isField && target.box ? toScreenBox(snapshot.frame, target.box) : undefined);
}

export async function hover(call: Call, { target }: ActionOf<'hover'>, { picture }: Pictures): Promise<Acted> {
  const { snapshot, place } = await seek(call, target, { picture });
  call.noteInput('Hover', place.point);
  await call.gate.move(toScreen(snapshot.frame, place.point));
  return { before: snapshot, control: place.box, graceMs: HOVER_GRACE_MS };
}

export async function drag(
  call: Call,
  { target, onto }: ActionOf<'drag'>,
  { picture, ontoPicture }: Pictures,
): Promise<Acted> {
  const start = await seek(call, target, { picture });
  const end = await seek(call, onto, { picture: ontoPicture, scroll: false });
  const { frame } = end.snapshot;
  if (
    distance(start.snapshot.frame.origin, frame.origin) > 0 ||
    !looksStill(start.snapshot.frame, frame, start.place.box)
  ) {
    throw new Disturbed('unclear', 'What was to be dragged moved while its destination was being found.');
  }
  call.noteInput('Drag from', start.place.point);
  call.noteInput('Drop at', end.place.point);
  await call.gate.drag(
    toScreen(frame, start.place.point),
    toScreen(frame, end.place.point),
    new PressEvidence(call, end.snapshot, start.place),
  );
  call.session.entered.notePress({ before: end.snapshot, replaces: false });
  return { before: end.snapshot };
}
