import type { FlowContext } from '../run/flow-context.ts';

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
        : `The rehearsal ends before ${intent}, which might change something. If it does not, mark it as no commit.`,
    );
  }
}

/** A rehearsal needs its program started. But a command that is handed the run's values may post them by itself. */
export function rehearseLaunch({ session, flow }: FlowContext, program: string, names: readonly string[]): void {
  const { rehearse, values = {} } = session.options;
  const isValue = (name: string) => name in values || flow.params.some((param) => param.name === name);
  if (rehearse && names.some(isValue)) throw new Rehearsed(`Start ${program}`, false);
}
