export type ErrorCode =
  /** A flag, value or file that the user can correct. The CLI exits with 2. */
  | 'INVALID_ARGS'
  | 'NEWER_FORMAT'
  | 'NO_DISPLAY'
  | 'WINDOW_NOT_FOUND'
  | 'WINDOW_AMBIGUOUS'
  | 'WORKER_DIED'
  /** Another run is driving this desktop. */
  | 'BUSY'
  /** A key was not sent, because its window had just lost the focus. */
  | 'FOCUS_MOVED'
  | 'NOT_ALLOWED'
  /** This machine or window cannot do what was asked. */
  | 'UNSUPPORTED'
  | 'SYSTEM';

/** A fault whose message is written for the analyst: it names the cause and the place, and is shown with no stack. */
export class RepriseError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'RepriseError';
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const isBusy = (error: unknown): boolean => error instanceof RepriseError && error.code === 'BUSY';
