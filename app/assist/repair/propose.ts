import * as z from 'zod';
import { contains, grow } from '../../desktop/geometry.ts';
import { setStepOptions } from '../../flow/edit/steps.ts';
import { inputOf } from '../../flow/traits/table.ts';
import { literal, plainText } from '../../flow/template.ts';
import { locate } from '../../locate/locate.ts';
import { isControl } from '../../screen/element.ts';
import { textElement } from '../../screen/text/text-element.ts';
import { bare } from '../../screen/text/wording.ts';
import type { Engine } from '../../sight/engine.ts';
import { draftOf, pathAfter, withDrafts } from '../drafts.ts';
import type { Draft } from '../drafts.ts';
import { wordsOn } from '../elements.ts';
import type { Model } from '../model/model.ts';
import type { Question } from '../model/provider.ts';
import { choice, quotedReason, refusal, ShownScene } from '../scene-question.ts';
import type { Chosen } from '../scene-question.ts';
import { allowedTarget, canServe, filledIn, labelOf, refuseHopeless } from './limits.ts';
import type { RepairPackage } from './package.ts';
import { identifiersIn, isKnownWord, isSuccessor, turnsGrave } from './successor.ts';

const MAX_STEPS_BEFORE = 2;

const REPAIR_TASK = `A step of a recorded desktop task was blocked, because its target was not found. Give one plan to fix it.
If the target is shown under another name or in another form, name it in "element".
If it is hidden behind a tab, menu or section, list in "clickFirst" up to ${MAX_STEPS_BEFORE} elements that uncover it, and leave "element" null.
Never choose another record, row or number in place of one that is missing, nor a control that does something else.
If there is no right repair, leave both empty. Say why in "reason", in one sentence.
The first picture is the window now. A second one shows the target as it was recorded.`;

const repairPlan = z.strictObject({ reason: z.string(), clickFirst: z.array(z.number()), ...choice });

export interface Proposal {
  readonly by: 'rule' | 'model';
  readonly why: string;
  /** What takes the step's place. */
  readonly drafts: readonly Draft[];
  /** The whole flow, repaired. */
  readonly text: string;
  /** Where the repaired step then stands. */
  readonly path: string;
}

/** Proposes, and changes nothing. */
export class Repairer {
  private readonly scene: ShownScene;

  private constructor(
    private readonly engine: Engine,
    readonly pack: RepairPackage,
    mayGuess: boolean,
  ) {
    this.scene = new ShownScene(engine, pack.actual, mayGuess, pack.values);
  }

  static async of(engine: Engine, pack: RepairPackage, mayGuess = false): Promise<Repairer> {
    await refuseHopeless(pack);
    return new Repairer(engine, pack, mayGuess);
  }

  /** Undefined unless the label has exactly one plain successor. */
  async byRule(): Promise<Proposal | undefined> {
    const { pack } = this;
    const old = labelOf(pack.step.action.target);
    if (pack.cause !== 'missing' || !old) return undefined;
    const [label, ...rivals] = await this.successorsOf(old);
    if (label === undefined || rivals.length > 0) return undefined;
    const { target: was } = pack.step.action;
    const target = was.kind === 'cell' ? { ...was, column: literal(label) } : { ...was, label: literal(label) };
    const purpose = pack.step.action.kind.startsWith('remember') ? 'read' : 'act';
    const place = await locate({ target: filledIn(target, pack), purpose }, pack.actual);
    if (place.status !== 'found') return undefined;
    const under = this.scene.elements.find(({ box }) => contains(grow(box, 2), place.point));
    const element = under ?? textElement(pack.actual, { text: label, box: place.box });
    // A new label is no reason to trust a place among look-alikes that have changed since the recording.
    const picture =
      'ordinal' in was && was.ordinal !== undefined
        ? pack.recorded
        : (await this.scene.named(element).catch(() => undefined))?.picture;
    const draft = await this.retargeted({ target, element, picture });
    return this.proposal('rule', `"${old}" is gone, and "${label}" is the only new label that means the same.`, [
      draft,
    ]);
  }

  question(withPictures: boolean): Promise<Question> {
    const { intent, reason, stepsBefore, log, candidates, recorded, loaded } = this.pack;
    const facts = {
      step: intent,
      reason,
      stepsBefore,
      log,
      refused: candidates.map(({ box, lost }) => `At ${box.x},${box.y}: ${lost}`),
    };
    // A recorded picture may be older than the flow's redactions.
    const more = recorded && loaded.flow.redact.length === 0 ? [recorded.png.replace(/\s/g, '')] : [];
    return this.scene.question(REPAIR_TASK, facts, withPictures, more);
  }

  /** One call, one plan. */
  async byModel(model: Model, question: Question, signal?: AbortSignal): Promise<Proposal> {
    const plan = await model.ask(question, repairPlan, signal);
    const why = `The model said: ${quotedReason(plan.reason)}`;
    const keepsTarget = plan.element === null && plan.point === null;
    if (keepsTarget && plan.clickFirst.length === 0) throw refusal(`No repair was found. ${why}`);
    if (plan.clickFirst.length > MAX_STEPS_BEFORE) throw refusal("The model's plan adds too many steps.");
    const drafts: Draft[] = [];
    for (const element of plan.clickFirst) drafts.push(uncovering(await this.scene.resolve({ element, point: null })));
    const { action } = this.pack.step;
    drafts.push(
      keepsTarget
        ? draftOf({ kind: 'act', action }, this.pack.recorded)
        : await this.retargeted(await this.scene.resolve(plan)),
    );
    return this.proposal('model', why, drafts);
  }

  private async successorsOf(old: string): Promise<string[]> {
    const { pack, engine } = this;
    const { step, loaded, recorded } = pack;
    const isField = !['click', 'hover'].includes(step.action.kind);
    const setting = {
      isField,
      subject: `${loaded.flow.name} ${loaded.flow.surface?.title ?? ''}`,
      value: this.typedValue(),
    };
    // Other text may be data, such as a name in a list, where no likeness counts.
    const labels = this.scene.elements
      .filter((element) => canServe(pack, element) && (isControl(element) || isKnownWord(old)))
      .map((element) => bare(wordsOn(element)))
      .filter((text) => text !== old && isSuccessor(old, text, setting));
    if (!recorded || labels.length === 0) return [...new Set(labels)];
    // What stood beside the target when it was recorded is its neighbour, not its successor.
    const neighbours = await engine.reader.read(
      await engine.desktop.images.decode(Buffer.from(recorded.png, 'base64')),
    );
    return [...new Set(labels)].filter((label) => !neighbours.some(({ text }) => bare(text) === label));
  }

  private typedValue(): string | undefined {
    const { step, values, loaded } = this.pack;
    if (step.action.kind !== 'fill') return undefined;
    const name = /^\$\{(\w+)\}$/.exec(step.action.text)?.[1] ?? '';
    return (
      plainText(step.action.text) ?? values[name] ?? loaded.flow.params.find((param) => param.name === name)?.default
    );
  }

  private async retargeted(chosen: Chosen): Promise<Draft> {
    const action = { ...this.pack.step.action, target: await allowedTarget(this.pack, chosen) };
    const isRead = action.kind.startsWith('remember') && !chosen.picture?.among;
    return draftOf({ kind: 'act', action }, isRead ? undefined : chosen.picture);
  }

  private proposal(by: Proposal['by'], why: string, drafts: readonly Draft[]): Proposal {
    const { step, loaded, commits } = this.pack;
    const path = pathAfter(step.path, drafts.length - 1);
    // A commit stays one, whatever its button is called now, and a step that had to change the screen still must.
    const kept = {
      ...(commits && { commit: true }),
      ...(!drafts.at(-1)?.picture && {
        picture: undefined,
        responds: step.responds ?? (step.picture ? true : undefined),
      }),
    };
    return { by, why, drafts, path, text: setStepOptions(withDrafts(loaded.text, step.path, drafts), path, kept) };
  }
}

function uncovering({ target, picture }: Chosen): Draft {
  const action = { kind: 'click', target, how: 'single' } as const;
  const label = labelOf(target);
  const picksRecord = identifiersIn(label) || ('within' in target && target.within);
  if (target.kind !== 'label' || picksRecord || inputOf(action).isWorded || turnsGrave('', label))
    throw refusal(
      'A repair may add only a click that uncovers something, never one that changes data or picks a record.',
    );
  return draftOf({ kind: 'act', action }, picture);
}
