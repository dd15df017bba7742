import type { Sheet } from './read-sheet.ts';

const MAX_LISTED = 12;

/** As `3, 7-9 and 20 more`. */
function listed(lines: readonly number[]): string {
  const runs: number[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run?.at(-1) === line - 1) run.push(line);
    else runs.push([line]);
  }
  const rest = runs.slice(MAX_LISTED).flat().length;
  const named = runs.slice(0, MAX_LISTED).map((run) => (run.length > 1 ? `${run[0]}-${run.at(-1)}` : run[0]));
  return named.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

const WORDS = {
  header: ['part of the header', 'part of the header'],
  total: ['a total', 'totals'],
  hidden: ['hidden or filtered out', 'hidden or filtered out'],
} as const;

/** A remark for each kind, with the flag that brings the rows back. */
function leftOutNotes(rows: Sheet['leftOut']): string[] {
  return Object.entries(WORDS).flatMap(([kind, [one, many]]) => {
    const lines = rows.filter(({ why }) => why === kind).map(({ line }) => line);
    if (lines.length === 0) return [];
    const flag = kind === 'hidden' ? '--hidden-rows' : `--keep-rows ${lines[0]}`;
    return lines.length === 1
      ? [`Row ${listed(lines)} is ${one}, and is left out. To run it, give ${flag}.`]
      : [
          `Rows ${listed(lines)} are ${many}, and are left out. To run ${kind === 'hidden' ? 'them' : 'one'}, give ${flag}.`,
        ];
  });
}

/** How a file was read, for a terminal. The app has controls for what the sheet's own `notes` leave unsaid. */
export function remarksOn({ readAs: { encoding, decimal, dateFormat }, notes, leftOut }: Sheet): string[] {
  const readAs = encoding
    ? `The file is read as ${encoding}.`
    : `Numbers are typed with a decimal ${decimal === ',' ? 'comma' : 'point'}, and dates that follow the region as ${dateFormat}.`;
  return [readAs, ...notes, ...leftOutNotes(leftOut)];
}
