export const MAX_ROWS_LISTED = 10;

/** The lines of a message about `total` rows: the first few, indented, and a count of the rest. */
export function listRows(lines: readonly string[], total = lines.length): string[] {
  const shown = lines.slice(0, MAX_ROWS_LISTED);
  return [...shown, ...(total > shown.length ? [`And ${total - shown.length} more.`] : [])].map((line) => `  ${line}`);
}
