import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsSeveralLines } from '../../screen/inputs/inner-labels.ts';
import type { Shown } from '../../screen/inputs/value.ts';
import { unitOf } from '../../screen/text/phrases.ts';
import type { Scene } from '../../sight/scene.ts';
import { glyphKey } from '../../values/text.ts';
import { lacksASpace } from '../checks/read-back.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { WRONG_AFTER_STILL_MS } from './field.ts';

/** Each reading takes in the end of the one before, so that nothing is lost between them. */
const OVERLAP = 3;
const MIN_PIECE = 4;

/** The first reading that did not show what had been typed by then. */
export interface Mismatch {
  readonly typed: string;
  readonly shown: Shown;
}

/** How many characters a field surely shows at once. */
export function capacityOf(scene: Scene, field: FrameBox): number {
  const unit = unitOf(scene);
  const lines = holdsSeveralLines(scene, field) ? Math.max(1, Math.floor(field.height / (2.5 * unit))) : 1;
  return lines * Math.floor((field.width - 2 * unit) / (0.85 * unit));
}

export interface LongText {
  readonly text: string;
  /** How many of its characters are typed already. */
  readonly from: number;
  readonly capacity: number;
  read(snapshot: Snapshot): Promise<Shown>;
}

/** Types the rest of a text, and reads each piece before it can scroll out of view. The last is the caller's to read. */
export async function typeInPieces(call: Call, long: LongText): Promise<Mismatch | undefined> {
  const { win, progress, gate } = call;
  const characters = [...long.text];
  const step = Math.max(MIN_PIECE, Math.floor(long.capacity * 0.7) - OVERLAP);
  let [sent, read] = [long.from, 0];
  let mismatch: Mismatch | undefined;
  while (characters.length > long.capacity && read + step < characters.length && !mismatch) {
    const end = Math.max(sent, read + step);
    await gate.type(characters.slice(sent, end).join(''));
    // The caret may hide the last character.
    const piece = characters.slice(Math.max(0, read - OVERLAP), end - 1).join('');
    const typed = characters.slice(0, end).join('');
    await progress.answer('the text to appear', async () => {
      const shown = await long.read(await win.snapshot(progress));
      const holds = glyphKey(shown.placeholder ?? shown.text).includes(glyphKey(piece)) && !lacksASpace(typed, shown);
      mismatch = holds || shown.masked ? undefined : { typed, shown };
      return !mismatch || win.stillMs > WRONG_AFTER_STILL_MS + win.pace.allowanceMs;
    });
    sent = read = end;
  }
  await gate.type(characters.slice(sent).join(''));
  return mismatch;
}
