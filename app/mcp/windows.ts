import * as z from 'zod';
import { withoutPasswords } from '../assist/elements.ts';
import { RepriseError } from '../desktop/errors.ts';
import { gapsBetween, windowsCovering } from '../desktop/foreign-areas.ts';
import { blackOut, toFrameBox } from '../desktop/frame.ts';
import { areaOfFamily, describeWindow, familyOf, findWindow } from '../desktop/window-family.ts';
import type { WindowInfo } from '../desktop/windows.ts';
import type { View } from '../screen/view.ts';
import { readScene } from '../sight/read-scene.ts';
import type { RunningEngine } from '../workers/engine.ts';
import type { Context } from './tool.ts';

export const windowName = z.coerce.string<string>().describe("A window's id (its handle), or part of its title.");

/** The switches are set in Reprise's own window, so a client must not be able to drive it. */
export function withoutOwnWindow(engine: RunningEngine): RunningEngine {
  const { windows } = engine.desktop;
  const list = async () => (await windows.list()).filter(({ title }) => title !== 'Reprise');
  return { ...engine, desktop: { ...engine.desktop, windows: { ...windows, list } } };
}

export async function windowNamed({ engine }: Context, name: string | undefined) {
  const all = await engine.desktop.windows.list();
  const id = name ?? (await engine.desktop.windows.foreground())?.id;
  const window = all.find((open) => open.id === id) ?? (name === undefined ? undefined : findWindow(all, name));
  if (!window) throw new RepriseError('WINDOW_NOT_FOUND', 'No window is in front. Name one.');
  return { window, all, family: familyOf(window, all) };
}

/** Looking changes nothing: the window is not raised, and what covers it is black, as its passwords are. */
export async function viewOf(context: Context, name: string | undefined): Promise<{ view: View; about: object }> {
  const { desktop, reader } = context.engine;
  const { window, all, family } = await windowNamed(context, name);
  if (window.minimized)
    throw new RepriseError('UNSUPPORTED', `${describeWindow(window)} is minimized, so it shows nothing. Restore it.`);
  const [whole, covering] = await Promise.all([
    desktop.screen.capture(areaOfFamily(window, family)),
    windowsCovering(desktop.windows, all, window, family),
  ]);
  const inFrame = ({ box }: Pick<WindowInfo, 'box'>) => toFrameBox(whole, box);
  const foreign = [...covering, ...gapsBetween(family).map((box) => ({ box }))];
  const seen = {
    scene: await readScene(blackOut(whole, foreign.map(inFrame)), reader),
    origin: whole.origin,
    window: inFrame(window),
    captionHeight: window.captionHeight,
    overlays: family.slice(0, family.indexOf(window)).map(inFrame),
  };
  const about = { window: window.id, title: window.title, coveredBy: covering.map(({ title }) => title) };
  return { view: await withoutPasswords(seen, reader), about };
}
