import { runsWhere } from './cells.ts';
import type { Cell } from './cells.ts';
import { areAlike } from './colours.ts';

/** Some neighbouring cells of one row. `to` is past the last. */
export interface Stretch {
  readonly row: number;
  readonly from: number;
  readonly to: number;
}

export interface FieldCells extends Stretch {
  /** An underline, underscores or a fill show where it starts and ends. */
  readonly isMarked: boolean;
}

export interface Layout {
  readonly fields: readonly FieldCells[];
  /** The dots or the arrow between a label and its field. */
  readonly leaders: readonly Stretch[];
  readonly cursor?: Stretch;
  /** Some cell is filled as a block cursor is. */
  readonly hasBlock: boolean;
}

type Rows = readonly (readonly Cell[])[];

/** In cells: how far after its leader a field begins, at most and where nothing shows it. */
const GAP = { most: 4, usual: 3 };
/** How far a field may stand from a label that has no leader. */
const MAX_LABEL_GAP = 30;

const holds = ({ row, from, to }: Stretch, cell: Stretch) => cell.row === row && cell.from >= from && cell.from < to;

function signOf({ glyph, underline, uprights }: Cell): string {
  if (glyph) return glyph.shape && '.:='.includes(glyph.shape) ? glyph.shape : 'a';
  return underline ? '_' : uprights === 1 ? '|' : ' ';
}

/** One character a cell: a dot, a colon, `=`, `a` for any other glyph, `_` for a bare underline and `|` for a border. */
const sketchOf = (cells: readonly Cell[]): string => cells.map(signOf).join('');

const stretchesOf = (row: number, sketch: string, pattern: RegExp): Stretch[] =>
  [...sketch.matchAll(pattern)].map(({ index, 0: { length } }) => ({ row, from: index, to: index + length }));

/** Three dots that only end a word, as in "Wait...", lead nowhere. */
const LEADER = /(?<=a *)(?:(?:\.{4,}|\.(?: \.)+|(?<= )\.(?= :))(?: ?:)?|\.{2,3}:)|(?<=a +)={2,}a(?= |_)/g;

const isAlone = (cells: readonly Cell[], at: number): boolean =>
  [at - 1, at + 1].every((next) => cells[at] && cells[next] && !areAlike(cells[at].ground, cells[next].ground));

/** The cells that look like a cursor: filled unlike both neighbours, hollow, a bar, or underlined more heavily. */
function cursorsIn(rows: Rows): (Stretch & { readonly isBlock: boolean })[] {
  return rows.flatMap((cells, row) =>
    cells.flatMap(({ ground, uprights, underline }, at) => {
      const [left, right] = [cells[at - 1], cells[at + 1]];
      if (!left || !right) return [];
      // Inside a filled field the cursor has the screen's colour, and may leave one cell of the fill alone beside it.
      const isBesideHole = [at - 1, at + 1].some((next) => isAlone(cells, next) && !areAlike(ground, cells[1]!.ground));
      const isBlock = isAlone(cells, at) && !isBesideHole;
      const isBar =
        uprights === 1 && [left, right, rows[row - 1]?.[at], rows[row + 1]?.[at]].every((cell) => !cell?.uprights);
      const isHeavy = underline > Math.max(1, left.underline, right.underline);
      return isBlock || isBar || isHeavy || uprights === 2 ? [{ row, from: at, to: at + 1, isBlock }] : [];
    }),
  );
}

/** Underscores stand only for what is still free, so the field also holds the text before them. */
function startBefore(cells: readonly Cell[], from: number, limit: number): number {
  let start = from;
  for (let at = from - 1; at >= limit; at--) {
    const [{ glyph, underline }, next, previous] = [cells[at]!, cells[at + 1]?.glyph, cells[at - 1]?.glyph];
    if (glyph || underline) start = at;
    else if (!next || !previous || previous.shape === ':' || !areAlike(previous.colour, next.colour)) break;
  }
  return start;
}

function markedFields(
  cells: readonly Cell[],
  row: number,
  leaders: readonly Stretch[],
  cursors: readonly Stretch[],
): Stretch[] {
  const isCursor = (at: number) => cursors.some((cursor) => cursor.row === row && cursor.from === at);
  const sketch = sketchOf(cells);
  const leaderEnd = (at: number) => leaders.findLast((leader) => leader.row === row && leader.to <= at)?.to ?? 0;
  const isLed = (at: number) => /^ *$/.test(sketch.slice(leaderEnd(at), at)) || /: +$/.test(sketch.slice(0, at));
  const isLabelled = (at: number) => new RegExp(`[a.:] {0,${MAX_LABEL_GAP}}$`).test(sketch.slice(0, at));
  const hasRoom = (to: number) => !cells[to - 1]!.glyph;

  const filled: Stretch[] = [];
  for (let from = 1; from < cells.length; from++) {
    const around = cells[from - 1]!.ground;
    if (areAlike(cells[from]!.ground, around) || !isLabelled(from)) continue;
    const fill = cells[isCursor(from) ? from + 1 : from]!.ground;
    let to = from + 1;
    while (to < cells.length - 1 && (areAlike(cells[to]!.ground, fill) || isCursor(to))) to++;
    const isField = !areAlike(fill, around) && to - from > 1 && areAlike(cells[to]!.ground, around);
    if (!isField || !(hasRoom(to) || isLed(from))) continue;
    filled.push({ row, from, to });
    from = to;
  }
  const underlined = runsWhere(cells.length, (at) => cells[at]!.underline > 0 || isCursor(at)).flatMap(([from, to]) => {
    const own = cells.slice(from, to).filter(({ underline }, at) => underline > 0 && !isCursor(from + at));
    if (own.length === 0 || cells[to]?.glyph || !(hasRoom(to) || (isLed(from) && isLabelled(from)))) return [];
    const isUnderscores = own.every(({ glyph }) => !glyph);
    return [{ row, from: isUnderscores ? startBefore(cells, from, leaderEnd(from)) : from, to }];
  });
  const overlaps = (a: Stretch, b: Stretch) => a.from < b.to && b.from < a.to;
  return [...filled, ...underlined.filter((line) => !filled.some((fill) => overlaps(fill, line)))];
}

/** What follows a leader or a colon with nothing to mark it: a value, the cursor, or only the room for one. */
function unmarkedFields(
  rows: Rows,
  leaders: readonly Stretch[],
  marked: readonly Stretch[],
  cursors: readonly Stretch[],
): Stretch[] {
  const prompts = rows.flatMap((cells, row) => {
    const sketch = sketchOf(cells);
    const own = leaders.filter((leader) => leader.row === row);
    const colons = stretchesOf(row, sketch, /(?<=a ?):(?= )/g).filter(
      (colon) => ![...own, ...marked].some((other) => holds(other, colon)),
    );
    const all = [...own, ...colons].sort((a, b) => a.from - b.from);
    const labelStart = ({ from }: Stretch) => /(?:\S+ )*\S+ *$/.exec(sketch.slice(0, from))?.index ?? from;
    return all.flatMap((prompt, at) => {
      const next = all[at + 1];
      const end = Math.min(
        next ? labelStart(next) : cells.length,
        ...stretchesOf(row, sketch, /\|/g)
          .map(({ from }) => from)
          .filter((from) => from > prompt.to && !cursors.some((cursor) => cursor.row === row && cursor.from === from)),
      );
      const room = { row, from: prompt.to, to: end - 1 };
      if (room.to <= room.from || marked.some((field) => holds(room, field))) return [];
      const cursor = cursors.find((each) => holds(room, each));
      const gap = sketch.slice(room.from, room.to).search(/\S/);
      const start = Math.min(gap < 0 ? Infinity : room.from + gap, cursor?.from ?? Infinity);
      const isLeader = own.includes(prompt);
      // "Error: no such account" is a sentence.
      if (!isLeader && gap === 1 && !cursor) return [];
      return [{ room, start, label: labelStart(prompt), isPlain: isLeader || cursor !== undefined, isLeader }];
    });
  });
  return prompts.flatMap(({ room, start, label, isPlain, isLeader }) => {
    const peers = prompts.filter(
      (other) => other.label === label && other.start < other.room.to && other.start >= room.from,
    );
    const peer = peers.find((other) => other.room.from === room.from) ?? (isLeader ? undefined : peers[0]);
    const isOwn =
      start < room.to &&
      (!isLeader ||
        start - room.from <= GAP.most ||
        sketchOf(rows[room.row]!).slice(room.from, room.to).trim().length > 0);
    if (!isPlain && !isOwn && !peer) return [];
    const from = isOwn
      ? Math.min(start, isLeader && peer ? peer.start : start)
      : (peer?.start ?? room.from + GAP.usual);
    const rest = sketchOf(rows[room.row]!).slice(from, room.to);
    // A hint, such as "F4 for list", stands apart from the value.
    const hint = /(?<=\S) {3,}\S/.exec(rest);
    const to = hint ? from + hint.index + hint[0].length - 2 : room.to;
    return to > from ? [{ row: room.row, from, to }] : [];
  });
}

/** A block cursor turns the first cell of a filled field back to the screen's colour, so the field seems to begin late. */
function hiddenCursor(rows: Rows, marked: readonly Stretch[]): Stretch | undefined {
  const late = marked.filter(({ row, from }) => {
    const [before, first] = [rows[row]![from - 1], rows[row]![from]!];
    if (!before || areAlike(before.ground, first.ground)) return false;
    const startingAt = (column: number) => marked.filter((other) => other.from === column).length;
    return (
      (before.glyph !== undefined && !rows[row]![from - 2]?.glyph) ||
      (startingAt(from) === 1 && startingAt(from - 1) > 0)
    );
  });
  return late.length === 1 ? { row: late[0]!.row, from: late[0]!.from - 1, to: late[0]!.from } : undefined;
}

export function layoutOf(rows: Rows): Layout {
  const cursors = cursorsIn(rows);
  const leaders = rows.flatMap((cells, row) => stretchesOf(row, sketchOf(cells), LEADER));
  const found = rows.flatMap((cells, row) => markedFields(cells, row, leaders, cursors));
  const hidden = cursors.some((cursor) => found.some((field) => holds(field, cursor)))
    ? undefined
    : hiddenCursor(rows, found);
  const marked = found.map((field) =>
    hidden?.row === field.row && hidden.to === field.from ? { ...field, from: hidden.from } : field,
  );
  const fields = [
    ...marked.map((field) => ({ ...field, isMarked: true })),
    ...unmarkedFields(rows, leaders, marked, cursors).map((field) => ({ ...field, isMarked: false })),
  ];
  const inFields = cursors.filter((cursor) => fields.some((field) => holds(field, cursor)));
  const [cursor, second] = hidden ? [hidden] : inFields.length > 0 ? inFields : cursors;
  return {
    fields,
    leaders: leaders.filter((leader) => !marked.some((field) => holds(field, leader))),
    cursor: second ? undefined : cursor,
    hasBlock: cursors.some(({ isBlock }) => isBlock),
  };
}
