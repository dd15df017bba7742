import { RepriseError, messageOf } from '../desktop/errors.ts';
import type { Cause, RunStatus } from './events.ts';

export type HaltStatus = Exclude<RunStatus, 'passed'>;

/** Ends a step. Its message is the reason that the analyst reads. */
export class Halt extends Error {
  constructor(
    readonly status: HaltStatus,
    readonly why: Cause,
    reason: string,
    readonly advice?: string,
  ) {
    super(reason);
    this.name = 'Halt';
  }

  /** The same halt with one more sentence of explanation. */
  adding(sentence: string | undefined): Halt {
    return sentence ? new Halt(this.status, this.why, `${this.message} ${sentence}`, this.advice) : this;
  }
}

/** The desktop changed between looking and acting. An action that is safe to begin again does so. */
export class Disturbed extends Halt {
  constructor(why: Cause, reason: string) {
    super('blocked', why, reason, 'Leave the window in front and untouched, then run from this step.');
  }
}

/** Reprise refused to act. */
export const blocked = (why: Cause, reason: string, advice?: string) => new Halt('blocked', why, reason, advice);

/** Reprise acted, or only looked, and what it expected did not hold. */
export const failed = (why: Cause, reason: string, advice?: string) => new Halt('failed', why, reason, advice);

export const notResponding = (window: string) =>
  blocked('frozen', `${window} is not responding.`, 'Wait until it answers again, then run from this step.');

export function asHalt(error: unknown): Halt {
  if (error instanceof Halt) return error;
  const code = error instanceof RepriseError ? error.code : undefined;
  if (code === 'WINDOW_NOT_FOUND' || code === 'WINDOW_AMBIGUOUS') {
    return blocked('window', messageOf(error), "Open the program, or change the flow's window title.");
  }
  return new Halt(code === 'NOT_ALLOWED' ? 'blocked' : 'error', 'system', messageOf(error));
}
