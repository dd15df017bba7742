import { toFrameBox } from '../../../desktop/frame.ts';
import { union } from '../../../desktop/geometry.ts';
import type { ScreenBox } from '../../../desktop/geometry.ts';
import { areLevel, least, overlapX } from '../../../desktop/spans.ts';
import { headingsOver } from '../../../screen/tables/headings.ts';
import { rowAround } from '../../../screen/tables/rows.ts';
import { bare } from '../../../screen/text/wording.ts';
import type { Screenshot } from '../../capture/screencast.ts';
import type { CompileContext } from '../context.ts';

const MAX_WORDS_OF_A_NAME = 4;

/** What text that went to no named field is called: its column, or else the label at its left or above it. */
export async function nameFor(
  { shotReader }: CompileContext,
  shot: Screenshot,
  boxes: readonly ScreenBox[],
): Promise<string | undefined> {
  const seen = await shotReader.see(shot);
  const { scene } = seen;
  const isName = (text: string) => /\p{L}{3}/u.test(text) && text.split(' ').length <= MAX_WORDS_OF_A_NAME;
  const places = boxes.map((box) => toFrameBox(seen, box));
  const column = places.flatMap((box) => headingsOver(scene, box, rowAround(scene, box))).find(isName);
  if (column ?? places.length === 0) return column;
  const box = places.reduce(union);
  const gap = ({ box: other, text }: (typeof scene.lines)[number]) => {
    const isBefore = areLevel(other, box) ? other.x + other.width < box.x : overlapX(other, box) > 0 && other.y < box.y;
    const isMenuBar = other.y < (seen.captionHeight ?? 0) + 3 * other.height;
    return isBefore && isName(text) && !isMenuBar
      ? Math.abs(box.x - other.x) / 4 + Math.abs(box.y - other.y)
      : Infinity;
  };
  const near = least(scene.lines, gap);
  return near && gap(near) < 8 * near.box.height ? bare(near.text) : undefined;
}
