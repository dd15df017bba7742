const SEPARATOR = /( [-–—|·:]+ )/;
/** A file, a path, a number or the mark of unsaved changes: each says what is open, and not in which program. */
const DOCUMENT =
  /\.\p{L}\w{1,7}\b|[\\/]|\d{2}|^[*•]|\*$|^\[.*\]$|^(?:untitled|unsaved|unbenannt|sans (?:titre|nom))\b/iu;

/** The part of a window's title that will be the same tomorrow, or all of it where another open window has that part too. */
export function steadyTitle(title: string, otherTitles: readonly string[] = []): string {
  const pieces = title.split(SEPARATOR);
  const runs: string[][] = [[]];
  for (let at = 0; at < pieces.length; at += 2) {
    const run = runs.at(-1)!;
    if (DOCUMENT.test(pieces[at]!)) runs.push([]);
    else run.push(...(run.length > 0 ? [pieces[at - 1]!] : []), pieces[at]!);
  }
  const [steady = ''] = runs.map((run) => run.join('')).sort((a, b) => b.length - a.length);
  const isShared = otherTitles.some((other) => other.toLowerCase().includes(steady.toLowerCase()));
  return steady === '' || isShared ? title : steady;
}
