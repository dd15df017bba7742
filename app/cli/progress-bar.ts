import type { BatchProgress } from '../batch/batch-session.ts';
import { formatDuration } from '../trace/wording.ts';

const WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

export function progressText({ state, row, done, total = 1, msLeft }: BatchProgress): string {
  const filled = Math.floor((WIDTH * done) / total);
  const bar = `[${'#'.repeat(filled)}${'-'.repeat(WIDTH - filled)}] ${done}/${total}`;
  if (state === 'locked') return `${bar}  paused until the screen is unlocked`;
  return `${bar}  row ${row}${msLeft === undefined ? '' : `, about ${formatDuration(Math.max(1000, msLeft))} left`}`;
}

/** Redraws the terminal's last line, or clears it. Nothing is drawn into a file or a pipe. */
export function showProgress(progress: BatchProgress | undefined): void {
  if (process.stderr.isTTY)
    process.stderr.write(
      CLEAR_LINE + (progress ? progressText(progress).slice(0, (process.stderr.columns || 80) - 1) : ''),
    );
}
