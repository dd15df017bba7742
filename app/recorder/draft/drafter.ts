import { literal } from '../../flow/template.ts';
import type { Entry } from '../compile/entry.ts';
import type { Concern } from '../compile/flags.ts';
import type { Draft, Flag } from '../recording.ts';
import { COMMIT_QUESTION, withCommitMarks } from './commit-marks.ts';
import type { Written } from './commit-marks.ts';
import { recordedLocale, todayOffer } from './near-today.ts';
import { StepWriter } from './step-writer.ts';
import { endsTidying, tidied } from './tidy.ts';
import { UndoLog } from './undo.ts';
import { inTheirWindows } from './windows.ts';

const UNUSED = {
  defaults: {},
  setup: [],
  reset: [],
  handlers: [],
  redact: [],
  exports: {},
  skipUnlessEnv: [],
};

const TIDIED = 'It only moved the focus, or set a value that you corrected later.';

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
  draftOf(entries: readonly Entry[], dropped: readonly string[] = []): Draft {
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
    const marked = withCommitMarks(written);
    const { steps, surfaces, paths } = inTheirWindows(
      marked.steps,
      written.map(({ entry }) => entry.window),
    );
    const flagsOf = (concernsOf: (entry: Entry) => readonly Concern[]) =>
      written.flatMap(({ entry, step }) =>
        step.kind === 'assert' ? [] : concernsOf(entry).map((each) => writer.flag(each, step, paths.get(step.path)!)),
      );
    const questions = marked.unsure.map((path): Flag => ({
      path: paths.get(path)!,
      message: COMMIT_QUESTION,
      fix: { kind: 'ask-commit' },
    }));
    const flow = {
      ...UNUSED,
      name: this.name,
      locale: recordedLocale(),
      surface: { title: literal(this.title) },
      surfaces,
      params: [...writer.params.values()],
      steps,
      pictures: Object.fromEntries(writer.pictures),
    };
    const tidiedAway = entries.length - written.filter(({ step }) => step.kind !== 'assert').length;
    const times = (reason: string) => dropped.filter((other) => other === reason).length;
    return {
      flow,
      flags: [...flagsOf(({ flags = [] }) => flags), ...questions],
      offers: [
        ...flagsOf(({ offer }) => (offer ? [offer] : [])),
        ...written.flatMap(({ entry, step }) => todayOffer(step, entry.typed, paths.get(step.path)!) ?? []),
      ],
      safePictures: new Map(
        written.flatMap(({ entry, step }) =>
          entry.safePicture && step.kind === 'act' ? [[paths.get(step.path)!, entry.safePicture]] : [],
        ),
      ),
      dropped: [
        ...[...new Set(dropped)].map((reason) => ({ reason, times: times(reason) })),
        ...(tidiedAway > 0 ? [{ reason: TIDIED, times: tidiedAway }] : []),
      ],
    };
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
