import { crop, toFrameBox } from '../../desktop/frame.ts';
import type { Bitmap } from '../../desktop/frame.ts';
import { grow, intersection } from '../../desktop/geometry.ts';
import { holdsCentre, unionOf } from '../../desktop/spans.ts';
import { formFieldsOf } from '../../screen/inputs/form.ts';
import { followsOn, messagesIn } from '../../screen/text/messages.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import type { Scene } from '../../sight/scene.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import { endsInEllipsis } from '../../values/reading.ts';
import { showsBusy } from '../../values/wording.ts';
import { addedSince, appearedSince } from '../window/appeared.ts';
import { dialogsIn } from '../window/dialogs.ts';
import type { Snapshot } from '../window/snapshot.ts';
import type { Said } from './said.ts';

/** More lines than this, one under another, are a list or a form. */
const MAX_MESSAGE_LINES = 5;

export function isRed(bitmap: Bitmap, line: TextLine): boolean {
  const { data } = crop(bitmap, line.box);
  let lean = 0;
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = [data[at]!, data[at + 1]!, data[at + 2]!];
    lean += red - Math.max(green, blue) - Math.abs(green - blue);
  }
  // Summed over the line, the coloured fringes of subpixel text cancel out.
  return lean / (data.length / 4) > 12;
}

const goesOn = (line: TextLine, next: TextLine) => followsOn(line.box, next.box) && /^\p{Ll}/u.test(next.text);

/** "Search…" in a field that was emptied is not the program at work. */
const isPrompt = (scene: Scene, { text, box }: TextLine): boolean =>
  endsInEllipsis(text) && !showsBusy(text) && formFieldsOf(scene).some((field) => holdsCentre(field, box));

/** What the program has said since a commit was sent. */
export class NewMessages {
  /** The last record's message counts as new when it goes and is shown again. */
  private readonly seenToGo = new Set<string>();

  constructor(
    readonly before: Snapshot,
    /** The window before its dialogs opened. What a closing dialog uncovers is not new. */
    private readonly beneath?: Snapshot,
  ) {}

  /** `also` are lines that count although they were there before. */
  in(now: Snapshot, also: (line: TextLine) => boolean = () => false): Said[] {
    const { before, seenToGo } = this;
    if (now.family.length === before.family.length)
      for (const line of appearedSince(now, before)) seenToGo.add(line.text);
    const added = addedSince(before, now);
    const isNew = (line: TextLine) => (added.includes(line) && !this.isUncovered(line, now)) || seenToGo.has(line.text);
    const fresh = now.scene.lines.filter((line) => (isNew(line) && !isPrompt(now.scene, line)) || also(line));
    // One line of a wrapped message may be the same as in the message before it.
    const kept = now.scene.lines.filter(
      (line) => !fresh.includes(line) && fresh.some((other) => goesOn(line, other) || goesOn(other, line)),
    );
    const dialogs = dialogsIn(now).filter(({ id }) => !before.family.some((window) => window.id === id));
    return messagesIn([...fresh, ...kept])
      .flatMap(({ lines }) => (lines.length > MAX_MESSAGE_LINES ? sentencesOf(lines) : [lines]))
      .map((lines) => {
        const box = unionOf(lines.map((line) => line.box));
        return {
          text: lines.map(({ text }) => text).join(' '),
          box,
          isRed: lines.some((line) => isRed(now.frame, line)),
          inDialog: dialogs.some((dialog) => holdsCentre(toFrameBox(now.frame, dialog.box), box)),
        };
      });
  }

  private isUncovered(line: TextLine, now: Snapshot): boolean {
    const { beneath, before } = this;
    if (!beneath || beneath === before) return false;
    const isSame = (old: TextLine) => old.text === line.text && intersection(old.box, line.box);
    return beneath.scene.lines.some(isSame) || looksStill(beneath.frame, now.frame, grow(line.box, 2));
  }
}

function sentencesOf(lines: readonly TextLine[]): TextLine[][] {
  const sentences: TextLine[][] = [];
  for (const line of lines) {
    const last = sentences.at(-1);
    if (last && goesOn(last.at(-1)!, line)) last.push(line);
    else sentences.push([line]);
  }
  return sentences;
}
