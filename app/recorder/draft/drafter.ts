import { literal } from '../../flow/template.ts';
import type { Entry } from '../compile/entry.ts';
import type { Draft } from '../recording.ts';
import { COMMIT_QUESTION, withCommitMarks } from './commit-marks.ts';
import type { Written } from './commit-marks.ts';
import { StepWriter } from './step-writer.ts';
import { endsTidying, tidied } from './tidy.ts';
import { UndoLog } from './undo.ts';

const UNUSED = {
  defaults: {},
  surfaces: {},
  setup: [],
  reset: [],
  handlers: [],
  redact: [],
  exports: {},
  skipUnlessEnv: [],
};

/** How much had been written after so many entries. */
interface Checkpoint {
  readonly entries: number;
  readonly steps: number;
  readonly mark: number;
}

const START: Checkpoint = { entries: 0, steps: 0, mark: 0 };

/** Makes a flow of entries. Only the last few differ from one call to the next, and only those are written again. */
export class Drafter {
  private readonly log = new UndoLog();
  private readonly writer = new StepWriter(this.log);
  private readonly written: Written[] = [];
  private readonly checkpoints: Checkpoint[] = [];
  private entries: readonly Entry[] = [];

  constructor(
    private readonly name: string,
    private readonly title: string,
  ) {}

  /** Typed values become parameters, and no secret's text is in it. */
  draftOf(entries: readonly Entry[]): Draft {
    const { writer, written } = this;
    let from = this.rewind(entries);
    for (let end = from + 1; end <= entries.length; end++) {
      const isFinal = endsTidying(entries[end - 1]!);
      if (!isFinal && end < entries.length) continue;
      for (const entry of tidied(entries.slice(from, end)))
        written.push(...writer.steps(entry, written.length).map((step) => ({ entry, step })));
      if (isFinal) this.checkpoints.push({ entries: end, steps: written.length, mark: this.log.mark });
      from = end;
    }
    this.entries = entries;
    const flags = written.flatMap(({ entry: { flags = [] }, step: { path, kind } }) =>
      kind === 'assert' ? [] : flags.map((message) => ({ path, message: writer.withoutSecrets(message) })),
    );
    const { steps, unsure } = withCommitMarks(written);
    const questions = unsure.map((path) => ({ path, message: COMMIT_QUESTION, asksCommit: true }));
    const flow = {
      ...UNUSED,
      name: this.name,
      surface: { title: literal(this.title) },
      params: [...writer.params.values()],
      steps,
      pictures: Object.fromEntries(writer.pictures),
    };
    return { flow, flags: [...flags, ...questions] };
  }

  /** Takes back what was written for entries that have changed, and gives how many stand. */
  private rewind(entries: readonly Entry[]): number {
    const { checkpoints } = this;
    const changed = this.entries.findIndex((entry, index) => entry !== entries[index]);
    while (changed >= 0 && (checkpoints.at(-1)?.entries ?? 0) > changed) checkpoints.pop();
    const last = checkpoints.at(-1) ?? START;
    this.written.length = last.steps;
    this.log.rewindTo(last.mark);
    return last.entries;
  }
}
