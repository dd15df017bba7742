import { cursorsIn, hiddenCursor } from './cursor.ts';
import { MarkedFields } from './marked-fields.ts';
import { beginsIn, outlineOf, stretchesOf } from './stretch.ts';
import type { Rows, Stretch } from './stretch.ts';
import { unmarkedFields } from './unmarked-fields.ts';

export interface Layout {
  /** Fields whose extent is drawn. */
  readonly marked: readonly Stretch[];
  readonly unmarked: readonly Stretch[];
  /** The dots or the arrow between a label and its field. */
  readonly leaders: readonly Stretch[];
  readonly cursor?: Stretch & { readonly isBlock?: boolean };
}

/** Three dots that only end a word, as in "Wait...", lead nowhere. */
const LEADER = /(?<=a *)(?:(?:\.{4,}|\.(?: \.)+|(?<= )\.(?= :))(?: ?:)?|\.{2,3}:)|(?<=a *)={2,}a(?= |_)/g;

/** Where a terminal's fields and cursor are, from the outlines of its cells alone. */
export function layoutOf(rows: Rows): Layout {
  const cursors = cursorsIn(rows);
  const leaders = rows.flatMap((cells, row) => stretchesOf(row, outlineOf(cells), LEADER));
  const found = rows.flatMap((cells, row) => new MarkedFields(cells, row, leaders, cursors).all());
  const hidden = cursors.some((cursor) => beginsIn(found, cursor)) ? undefined : hiddenCursor(rows, found);
  const marked = found.map((field) =>
    hidden?.row === field.row && hidden.to === field.from ? { ...field, from: hidden.from } : field,
  );
  const unmarked = unmarkedFields(rows, { leaders, marked, cursors });
  // A symbol in the status line may look like a cursor.
  const inFields = cursors.filter((cursor) => beginsIn([...marked, ...unmarked], cursor));
  const [cursor, second] = hidden ? [hidden] : inFields.length > 0 ? inFields : cursors;
  return {
    marked,
    unmarked,
    leaders: leaders.filter((leader) => !beginsIn(marked, leader)),
    cursor: second ? undefined : cursor,
  };
}
