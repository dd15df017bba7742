import type { TeamBatch } from './protocol.ts';

const WORDS: Record<keyof TeamBatch['counts'], string> = {
  passed: 'passed',
  earlier: 'in earlier batches',
  uncertain: 'uncertain',
  failed: 'failed',
  blocked: 'blocked',
  error: 'with an error',
  stopped: 'cancelled',
  running: 'running',
  pending: 'to do',
};

/** "1,200 passed, 2 uncertain, 48 to do. About 3 min left." */
export function progressWords({ counts, msLeft }: TeamBatch): string {
  const parts = Object.entries(WORDS).flatMap(([status, word]) => {
    const count = counts[status as keyof typeof WORDS];
    return count ? `${count.toLocaleString('en')} ${word}` : [];
  });
  const minutes = Math.ceil((msLeft ?? 0) / 60_000);
  const left = minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${parts.join(', ') || 'No rows'}.${msLeft === undefined ? '' : ` About ${left} left.`}`;
}
