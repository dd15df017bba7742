import type { FrameBox } from '../../desktop/geometry.ts';
import { signsOf } from '../../sight/shapes/glyphs.ts';
import { pageOf } from '../../sight/shapes/page.ts';
import type { Scene } from '../../sight/scene.ts';
import { startLogosIn } from '../../sight/shapes/start-logo.ts';
import { windowOf } from '../view.ts';
import type { View } from '../view.ts';

/** The arithmetic signs that are told by their shape, which a reader confuses. */
export const signsIn = (scene: Scene): readonly { readonly box: FrameBox; readonly operator: string }[] =>
  signsOf(pageOf(scene));

export const startButtonsIn = (view: View): FrameBox[] => startLogosIn(pageOf(view.scene), windowOf(view));
