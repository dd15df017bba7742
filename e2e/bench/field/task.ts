import { isDeepStrictEqual } from 'node:util';
import type { TestDesktop } from '../../support/desktop.ts';
import type { Verdict } from '../../support/score.ts';

export type Values = Record<string, string>;

/** A program that is open at a task's first screen. */
export interface Opened {
  /** What the task's `show` works with. */
  user: unknown;
  /** What the program has stored since it was opened, in order. */
  stored(): Promise<unknown[]>;
  close(): Promise<unknown>;
}

export interface Task {
  program: string;
  name: string;
  /** Part of the window's title. */
  window: string;
  /** Debian's names. */
  packages?: readonly string[];
  /** The program runs on another desktop, and is seen through an RDP viewer. */
  isRemote?: boolean;
  /** Those that are shown, and others for the same keys. */
  values: readonly [Values, Values];
  /** The ways in which the program may show a value, such as a date. */
  spellings?(value: string): string[];
  /** The person sits at `local`, which is another desktop where the task is remote. */
  open(desktop: TestDesktop, scale: number, local: TestDesktop): Promise<Opened>;
  show(user, values: Values): Promise<unknown>;
  wanted(values: Values): unknown[];
}

/** A run that stops may have stored the start of what was wanted, and nothing else. */
export function verdictOf(status: string, stored: readonly unknown[], wanted: readonly unknown[]): Verdict {
  if (status === 'passed') return isDeepStrictEqual(stored, wanted) ? 'correct' : 'wrong';
  return isDeepStrictEqual(stored, wanted.slice(0, stored.length)) ? 'halted' : 'wrong';
}

/** The flow's parameters for the other values, matched by their defaults, and the values that it has no parameter for. */
export function otherValuesFor(task: Task, params: readonly { name: string; default?: string }[]) {
  const [shown, other] = task.values;
  const spellings = task.spellings ?? ((value) => [value]);
  const given = Object.keys(shown).map((key) =>
    params.flatMap((param) => {
      const at = spellings(shown[key]).indexOf(param.default);
      return at < 0 ? [] : [`${param.name}=${spellings(other[key])[at]}`];
    }),
  );
  return { vars: given.flat(), missing: Object.keys(shown).filter((_, at) => given[at].length === 0) };
}
