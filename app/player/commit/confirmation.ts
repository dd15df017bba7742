import { grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { textsAwaitedBy } from '../../flow/workflow/awaited-texts.ts';
import { looksStill } from '../../sight/pixels/change.ts';
import { wordingOf } from '../checks/judge.ts';
import type { Verdict } from '../checks/verdict.ts';
import type { Call } from '../run/run.ts';
import type { Snapshot } from '../window/snapshot.ts';
import { isAnotherMessage } from './repeated-message.ts';
import type { Sighting } from '../../locate/text/page-text.ts';
import type { Watcher } from '../checks/watcher.ts';

const CONTROL = /(?:^|[>=]\s*)(?:button|edit|combo box|check box)\b[^>]*$/;

/** One of a commit's checks, and whether it became true after the commit rather than being true all along. */
export class Confirmation {
  private before?: { verdict: Verdict; snapshot?: Snapshot; at: number };
  /** What the evidence says, and the first and latest captures in which it said so. */
  private wording = { text: '', since: 0, until: 0 };
  private lapsed = false;

  constructor(
    readonly watcher: Watcher,
    readonly timeoutMs: number | undefined,
  ) {}

  get wasStale(): boolean {
    return this.before?.verdict.holds ?? false;
  }

  /** It looks for words on the page, which an older record's message would supply too. */
  get awaitsMessage(): boolean {
    const { condition } = this.watcher;
    if (condition.kind !== 'workflow') return condition.kind === 'page-shows';
    const namesControl = 'selector' in condition.condition && CONTROL.test(condition.condition.selector);
    return !namesControl && textsAwaitedBy(condition.condition).length > 0;
  }

  async takeBaseline(snapshot: Snapshot | undefined): Promise<void> {
    this.before = { verdict: await this.watcher.judge(snapshot, false), snapshot, at: Date.now() };
  }

  /** Called on every snapshot, so that a banner that goes and comes back is not missed. */
  notice(seenAt: number): void {
    const { verdict, snapshot } = this.watcher;
    const text = verdict?.evidence.map((sighting) => sighting.text).join('\n') ?? '';
    this.wording = { text, since: text === this.wording.text ? this.wording.since : seenAt, until: seenAt };
    const old = this.before?.verdict.evidence ?? [];
    const covered = old.some(({ box }) => snapshot?.overlays?.some((overlay) => intersection(overlay, box)));
    if (verdict && !verdict.holds && !covered && (old.length === 0 || old.some((sighting) => this.repainted(sighting))))
      this.lapsed = true;
  }

  /** Where it found its text, leaving out an old banner beside a new one. */
  get freshEvidence(): FrameBox[] {
    const found = this.watcher.verdict?.evidence.filter(({ text }) => text !== '') ?? [];
    const repainted = found.filter((sighting) => this.repainted(sighting));
    return (repainted.length > 0 ? repainted : found).map(({ box }) => box);
  }

  async expectedText(call: Call): Promise<string> {
    const { condition } = this.watcher;
    if (condition.kind === 'workflow') return textsAwaitedBy(condition.condition).join('\n');
    if (condition.kind === 'shows') return call.run.values.text(condition.text);
    return condition.kind === 'page-shows' ? (await wordingOf(call, condition.text)).parts.join('\n') : '';
  }

  get isFresh(): boolean {
    const { before, watcher } = this;
    const evidence = watcher.verdict?.evidence ?? [];
    // Text that was missed before the commit, in pixels that never changed, is an old banner too.
    if (!before?.verdict.holds) return evidence.length === 0 || evidence.some((sighting) => this.repainted(sighting));
    if (this.lapsed) return true;
    const old = before.verdict.evidence;
    const times = { apartMs: Date.now() - before.at, restedMs: this.wording.until - this.wording.since };
    const isOther = (now: Sighting) =>
      now.sure && old.every((then) => then.sure && isAnotherMessage(then.text, now.text, times));
    return evidence.some((now) => this.repainted(now) && (evidence.length > old.length || isOther(now)));
  }

  private repainted({ box }: Sighting): boolean {
    const [then, now] = [this.before?.snapshot, this.watcher.snapshot];
    return !then || !now || !looksStill(then.frame, now.frame, grow(box, 2));
  }
}
