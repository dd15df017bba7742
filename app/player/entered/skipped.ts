import { oncePer } from '../../desktop/once.ts';
import type { Step } from '../../flow/model.ts';
import type { SentenceAction } from '../../flow/sentence-model.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { capitalised } from '../../flow/words.ts';
import { locate } from '../../locate/locate.ts';
import { typedInto } from '../../locate/sentence.ts';
import { textAt } from '../../screen/inputs/value.ts';
import { couldBeMisread, readsBack, showsPartOf } from '../checks/read-back.ts';
import { blocked } from '../halt.ts';
import type { Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Session } from '../run/session.ts';

type Fill = Extract<SentenceAction, { kind: 'fill' }>;

/** What a continued run typed before it halted. That is the first part of its record, so it is checked before the commit. */
class SkippedFields {
  private fills: Fill[] = [];

  noteSkipped(step: Step, isCommit: boolean): void {
    const action = step.kind === 'act' ? step.action : undefined;
    const condition =
      step.kind === 'assert' ? step.check.condition : step.kind === 'act' ? step.expect?.condition : undefined;
    if (action?.kind === 'fill') {
      this.forget(printTarget(action.target));
      this.fills.push(action);
    }
    // A press may have taken the values away, or turned the page.
    const isTab = action?.kind === 'press' && action.key === 'Tab';
    const isOnField = action?.kind === 'click' && 'noun' in action.target && action.target.noun === 'field';
    const presses =
      (action?.kind === 'click' || action?.kind === 'press' || action?.kind === 'workflow') && !isTab && !isOnField;
    if (presses || 'steps' in step || isCommit) this.clear();
    if (action?.kind === 'type') this.fills.pop();
    if (condition?.kind === 'shows') this.forget(printTarget(condition.target));
  }

  /** Their record has been sent. */
  clear(): void {
    this.fills = [];
  }

  /** Asked once, before the run's first input, while the screen is as the person left it. */
  async verify(call: Call, step: Step): Promise<void> {
    if (step.kind === 'act' && step.action.kind === 'fill') this.forget(printTarget(step.action.target));
    const { values } = call.run;
    for (const { target, text } of this.fills.splice(0)) {
      const value = await values.fill(text).catch(() => undefined);
      if (!value || value.secret) continue;
      const snapshot = await call.win.withTree(await call.win.settledSnapshot(call.progress), call.progress);
      const place = await locate(
        { target: typedInto(await values.target(target)), purpose: 'act', quick: true },
        snapshot,
      );
      if (place.status !== 'found') continue;
      const shown = await textAt(place, snapshot);
      if (shown.masked || call.session.privacy.holdsSecret(value.text)) continue;
      const entry = {
        name: printTarget(target),
        value: { kind: 'text', text: value.text, shown: shown.text },
      } as const;
      const holds =
        readsBack(value.text, shown) ||
        (shown.truncated && showsPartOf(value.text, shown)) ||
        couldBeMisread(value.text, shown);
      // What is not on the screen may prove to be a secret, so it is not quoted.
      if (!holds) throw notAsLeft(call, entry.name, shown.text);
      await call.session.entered.note(call, { ...entry, snapshot, place });
    }
  }

  private forget(name: string): void {
    this.fills = this.fills.filter(({ target }) => printTarget(target) !== name);
  }
}

export const skippedFieldsOf = oncePer((_: Session) => new SkippedFields());

function notAsLeft({ session }: Call, name: string, shown: string): Halt {
  const shows = shown === '' ? 'is empty' : `shows "${session.privacy.quotable(shown)}"`;
  return blocked(
    'changed',
    `${capitalised(name)} ${shows}, and not the value that this run has for it.`,
    'Put the value back, or continue from the step that types it.',
  );
}
