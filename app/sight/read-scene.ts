import { crop } from '../desktop/frame.ts';
import type { Bitmap } from '../desktop/frame.ts';
import type { FrameBox } from '../desktop/geometry.ts';
import { controlsOf } from './shapes/controls.ts';
import { pageOf } from './shapes/page.ts';
import type { Control, Scene } from './scene.ts';
import { withTerminal } from './terminal/terminal.ts';
import type { TextLine, TextReader } from './text/reading.ts';

function movedTo(origin: FrameBox, line: TextLine): TextLine {
  const moved = <T extends { readonly box: FrameBox }>(item: T): T => ({
    ...item,
    box: { ...item.box, x: item.box.x + origin.x, y: item.box.y + origin.y },
  });
  return {
    ...moved(line),
    words: line.words.map((word) => ({ ...moved(word), characters: word.characters.map(moved) })),
  };
}

/** Reads a picture's text now. Everything else about it is worked out when first asked for, and once. */
export async function readScene(bitmap: Bitmap, reader: TextReader): Promise<Scene> {
  const closerLooks = new Map<string, Promise<readonly TextLine[]>>();
  const remembered = (
    zoom: number,
    region: FrameBox | undefined,
    read: () => Promise<readonly TextLine[]>,
  ): Promise<readonly TextLine[]> => {
    const key = [zoom, region?.x, region?.y, region?.width, region?.height].join();
    const lines = closerLooks.get(key) ?? read();
    closerLooks.set(key, lines);
    return lines;
  };
  let controls: readonly Control[] | undefined;
  const scene: Scene = {
    bitmap,
    lines: await reader.read(bitmap),
    controls: () => (controls ??= controlsOf(pageOf(scene))),
    closer: (zoom, region) => remembered(zoom, region, () => reader.read(bitmap, { zoom, region })),
    alone: (region) =>
      remembered(1, region, async () => (await reader.read(crop(bitmap, region))).map((line) => movedTo(region, line))),
  };
  return withTerminal(scene, reader);
}
