import { beginsIn, covers, outlineOf, stretchesOf } from './stretch.ts';
import type { Rows, Stretch } from './stretch.ts';

/** In cells: where an empty field begins after its leader, when nothing shows it. */
const USUAL_GAP = 3;
const COLON = /(?<=a ?):(?= )/g;
/** A hint, such as "F4 for list", stands apart from the value. */
const HINT = /(?<=\S {2}) +(?=\S)/;

export interface Marks {
  readonly leaders: readonly Stretch[];
  readonly marked: readonly Stretch[];
  readonly cursors: readonly Stretch[];
}

/** A label that ends in a leader or a colon. */
interface Prompt {
  /** The column of its first letter. */
  readonly margin: number;
  /** From its end to the next label or border. */
  readonly room: Stretch;
  /** The column of the value or the cursor in that room. */
  readonly start?: number;
  readonly hasLeader: boolean;
}

function promptsIn(outline: string, row: number, { leaders, marked, cursors }: Marks): Prompt[] {
  const own = leaders.filter((leader) => leader.row === row);
  const colons = stretchesOf(row, outline, COLON).filter((colon) => !beginsIn([...own, ...marked], colon));
  const ends = [...own, ...colons].sort((a, b) => a.from - b.from);
  const marginOf = ({ from }: Stretch) => /(?:\S+ )*\S+ *$/.exec(outline.slice(0, from))?.index ?? from;
  const borders = stretchesOf(row, outline, /\|/g).filter((border) => !beginsIn(cursors, border));
  const stops = [...ends.map(marginOf), ...borders.map(({ from }) => from), outline.length];
  return ends.flatMap((end) => {
    const room = { row, from: end.to, to: Math.min(...stops.filter((stop) => stop > end.from)) - 1 };
    const start = [...Array(outline.length).keys()]
      .slice(room.from, Math.max(room.from, room.to))
      .find((at) => outline[at] !== ' ' || covers(cursors, row, at));
    const hasLeader = own.includes(end);
    // As "Error: no such account" is.
    const isSentence = !hasLeader && start === room.from + 1 && !cursors.some((cursor) => beginsIn([room], cursor));
    const isTaken = marked.some((field) => beginsIn([room], field));
    return isSentence || isTaken || room.to <= room.from ? [] : [{ margin: marginOf(end), room, start, hasLeader }];
  });
}

/** What follows a leader or a colon with nothing to mark it: a value, the cursor, or only the room for one. */
export function unmarkedFields(rows: Rows, marks: Marks): Stretch[] {
  const outlines = rows.map(outlineOf);
  // A prompt over a marked field that has no label of its own is that field's label.
  const bare = marks.marked.filter(({ row, from }) => !outlines[row]!.slice(0, from).includes('a'));
  const headsField = ({ margin, room }: Prompt) =>
    bare.some(({ row, from }) => from === margin && row > room.row && row <= room.row + 2);
  const prompts = outlines.flatMap((outline, row) => promptsIn(outline, row, marks)).filter((one) => !headsField(one));
  return prompts.flatMap(({ margin, room, start, hasLeader }) => {
    // Fields begin in one column. Leaders all end in one too, where labels with a colon do not.
    const starts = prompts
      .filter(
        (other) => other.margin === margin && (other.room.from === room.from || (!hasLeader && start === undefined)),
      )
      .flatMap((other) => other.start ?? [])
      .filter((column) => column >= room.from);
    const from = starts.length > 0 ? Math.min(...starts) : hasLeader ? room.from + USUAL_GAP : Infinity;
    const hint = HINT.exec(outlines[room.row]!.slice(from, room.to));
    const to = hint ? from + hint.index + hint[0].length - 1 : room.to;
    return to > from ? [{ row: room.row, from, to }] : [];
  });
}
