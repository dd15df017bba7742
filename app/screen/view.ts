import { boundsOf } from '../desktop/geometry.ts';
import type { FrameBox, ScreenPoint } from '../desktop/geometry.ts';
import type { TreeNode } from '../desktop/tree.ts';
import type { Scene } from '../sight/scene.ts';

/** All the evidence about a window at one moment. */
export interface View {
  readonly scene: Scene;
  /** Where the scene's top left corner is. Needed to place the tree's boxes. */
  readonly origin: ScreenPoint;
  /** The window itself, when menus or dialogs make the picture larger than it. */
  readonly window?: FrameBox;
  /** Known to be a title bar. When absent, as for a saved picture, it is judged from the pixels. */
  readonly captionHeight?: number;
  /** The window's own popups and dialogs, topmost first. What they show wins over what lies beneath. */
  readonly overlays?: readonly FrameBox[];
  readonly tree?: TreeNode;
}

export const pictureBoundsOf = ({ scene }: View): FrameBox => boundsOf(scene.bitmap);

export const windowOf = (view: View): FrameBox => view.window ?? pictureBoundsOf(view);
