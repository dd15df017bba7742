import { capitalised, counted } from '../flow/words.ts';
import type { RunResult, StepResult } from '../player/events.ts';

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return seconds < 3600
    ? `${Math.floor(seconds / 60)} min ${seconds % 60} s`
    : `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

export const halted = ({ status }: StepResult): boolean => !['passed', 'skipped', 'pending'].includes(status);

/** "Passed: 5 of 5 steps in 1.2 s." */
export function verdictOf({ status, steps, durationMs }: RunResult): string {
  const passed = steps.filter((step) => step.status === 'passed').length;
  return `${capitalised(status)}: ${passed} of ${counted(steps.length, 'step')} done in ${formatDuration(durationMs)}.`;
}

/** How a step's target was found, where that deserves a remark. */
export function remarkOn({ source, degraded }: StepResult): string {
  if (source === 'vision') return 'guessed point';
  return degraded ? 'needed a fallback' : '';
}

const DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** "5 Jan 2027, 14:03" */
export const formatTime = (time: Date | string): string => DATE.format(new Date(time));

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long' });

/** "5 January 2027" */
export const formatDay = (time: Date): string => DAY.format(time);
