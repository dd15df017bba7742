import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, shareIn } from '../../desktop/spans.ts';
import type { Control, Scene } from '../scene.ts';
import type { TextLine } from '../text/reading.ts';
import type { TerminalReading } from './terminal.ts';

/** A scene with its terminal read cell by cell. The emulator's own menus and toolbars stay as they were. */
export function withTerminal(scene: Scene, reading: TerminalReading): Scene {
  const { terminal, lines } = reading;
  const isInside = ({ box }: { readonly box: FrameBox }) => holdsCentre(terminal.area, box);
  const closerLooks: Partial<Record<2 | 3, Promise<TextLine[]>>> = {};
  let controls: readonly Control[] | undefined;
  return {
    bitmap: scene.bitmap,
    lines,
    terminal,
    controls: () => (controls ??= [...reading.controls, ...scene.controls().filter((control) => !isInside(control))]),
    async closer(zoom, region) {
      if (region && !isInside({ box: region })) return scene.closer(zoom, region);
      const all = await (closerLooks[zoom] ??= reading.closer(zoom));
      return all.filter(({ box }) => !region || shareIn(region, box) > 0.5);
    },
  };
}
