/** Thrown in a rehearsal, before the first input that might be a commit. */
export class Rehearsed extends Error {
  constructor(
    readonly intent: string,
    /** It is known to be a commit. */
    isSure: boolean,
  ) {
    super(
      isSure
        ? 'The rehearsal ends before this commit.'
        : `The rehearsal ends before ${intent}, which might change something. If a step does not, mark it "commit: false".`,
    );
  }
}
