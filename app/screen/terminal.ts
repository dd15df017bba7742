import type { FrameBox } from '../desktop/geometry.ts';
import { holdsCentre } from '../desktop/spans.ts';
import type { Scene, TerminalField } from '../sight/scene.ts';

export const isInTerminal = ({ terminal }: Scene, box: FrameBox): boolean =>
  terminal !== undefined && holdsCentre(terminal.area, box);

/** A field with no marks changes its extent as text is typed, so one that shares any cell with the box will do. */
export const terminalFieldAt = ({ terminal }: Scene, box: FrameBox): TerminalField | undefined =>
  terminal?.fields.find((field) => holdsCentre(box, field.box) || holdsCentre(field.box, box));

/** How many characters a terminal's field takes, where its marks show that. */
export function roomInTerminal(scene: Scene, box: FrameBox): number {
  const field = terminalFieldAt(scene, box);
  return field?.isMarked && scene.terminal ? Math.round(field.box.width / scene.terminal.cellWidth) : Infinity;
}
