import { defined } from '../../flow/lint/defined.ts';
import type { Check, Param, Picture, Step } from '../../flow/model.ts';
import { messageIn } from '../../flow/references.ts';
import { same } from '../../flow/same.ts';
import type { SentenceAction, Target, Template } from '../../flow/sentence-model.ts';
import { WAIT_TIMEOUT_MS } from '../../flow/sentences/parse.ts';
import { printAction, printCheck } from '../../flow/sentences/print.ts';
import { ANY_TEXT, literal, nameFromLabel, reference, TODAY } from '../../flow/template.ts';
import { parseAmount } from '../../values/amount.ts';
import { isDate, isoDay, sameDate } from '../../values/date.ts';
import { hasDigit } from '../../values/text.ts';
import { targetOf, withEchoes } from '../compile/entry.ts';
import type { Entry, Typed } from '../compile/entry.ts';
import type { Concern } from '../compile/flags.ts';
import type { Flag } from '../recording.ts';
import type { UndoLog } from './undo.ts';

/** A shorter value would be found in labels by chance. */
const SHORTEST_FOLLOWED = 3;

function wordsOf(target: Target | undefined): string | undefined {
  return target?.kind === 'label' ? target.label : target?.kind === 'cell' ? target.column : undefined;
}

/** What to call a value that nothing on the screen names. */
function kindOf({ text, secret }: Typed): string {
  if (secret) return 'secret';
  if (isDate(text)) return 'date';
  if (parseAmount(text)) return /^\d+$/.test(text) ? 'number' : 'amount';
  if (/^\S+@\S+$/.test(text)) return 'email';
  if (/[\\/].+\.\w+$|\w\.[a-z]{3,4}$/.test(text)) return 'file';
  return hasDigit(text) && !text.includes(' ') ? 'code' : 'note';
}

/** Writes entries as steps, in order, and gathers their parameters and pictures. */
export class StepWriter {
  readonly params = new Map<string, Param>();
  readonly pictures = new Map<string, Picture>();
  /** The names of parameters: a secret's by its text, a plain value's by its label and text, and the latest of each text. */
  private readonly secrets = new Map<string, string>();
  private readonly plain = new Map<string, string>();
  private readonly latest = new Map<string, string>();
  /** What each `Remember` read, by its name. */
  private readonly captures = new Map<string, string>();
  /** By their PNG. */
  private readonly pictureNames = new Map<string, readonly string[]>();
  /** The number that each name last ended in, for parameters and for pictures. */
  private readonly counts = { params: new Map<string, number>(), pictures: new Map<string, number>() };

  constructor(private readonly log: UndoLog) {}

  /** The entry's step, and one more where its wait cannot be that step's check. `index` is the first one's place. */
  steps(entry: Entry, index: number): Step[] {
    const { wait, expect, commit } = entry;
    if (!wait || !(expect || commit)) return [this.step({ ...entry, expect: expect ?? wait }, `steps.${index}`)];
    const step = this.step(entry, `steps.${index}`);
    const timeoutMs = Math.max(WAIT_TIMEOUT_MS, wait.timeoutMs ?? 0);
    const check = { ...this.check(wait, entry), timeoutMs };
    const sentence = printCheck(timeoutMs === WAIT_TIMEOUT_MS ? { condition: check.condition } : check);
    return [step, { kind: 'assert', path: `steps.${index + 1}`, intent: `Wait until ${sentence}`, check }];
  }

  private step(entry: Entry, path: string): Step {
    if (typeof entry.action === 'string') return { kind: 'manual', path, intent: this.withoutSecrets(entry.action) };
    const action = this.action(entry.action, entry);
    const target = targetOf(entry);
    // The picture shows this run's value, and the next run will look for another.
    const followsParam =
      target?.kind === 'label' && 'target' in action && wordsOf(action.target) !== literal(target.label);
    const picture = followsParam && !entry.picture?.among ? undefined : this.picture(entry.picture, target);
    const isClick = action.kind === 'click' || action.kind === 'drag';
    return defined({
      kind: 'act',
      path,
      intent: printAction(action),
      action,
      expect: entry.expect && this.check(entry.expect, entry),
      commit: entry.commit,
      opens: entry.opens && this.withoutSecrets(entry.opens),
      // A picture implies a response.
      responds: isClick && entry.responds !== (picture === undefined ? undefined : true) ? entry.responds : undefined,
      picture,
      ontoPicture: entry.action.kind === 'drag' ? this.picture(entry.ontoPicture, entry.action.onto) : undefined,
    });
  }

  flag({ message, fix }: Concern, step: Step, path: string): Flag {
    const flag = { path, message: this.withoutSecrets(message) };
    if (fix.kind !== 'retarget') return { ...flag, fix };
    const action =
      step.kind === 'act' && 'target' in step.action ? { ...step.action, target: this.target(fix.target) } : undefined;
    return { ...flag, fix: { kind: 'reword', label: fix.label, sentence: action ? printAction(action) : step.intent } };
  }

  private withoutSecrets(text: string): string {
    return this.soughtSecrets().reduce((rest, [secret]) => rest.replaceAll(secret, '…'), text);
  }

  private soughtSecrets(): [text: string, name: string][] {
    return [...this.secrets].filter(([text]) => text.length >= SHORTEST_FOLLOWED);
  }

  private newName(label: string, among: 'params' | 'pictures'): string {
    const base = nameFromLabel(this.withoutSecrets(label));
    const numbered = (count: number) => (count === 1 ? base : `${base}_${count}`);
    let count = this.counts[among].get(base) ?? 1;
    while (this[among].has(numbered(count))) count++;
    this.log.set(this.counts[among], base, count);
    return numbered(count);
  }

  private action(action: SentenceAction, { typed, copied }: Entry): SentenceAction {
    if (action.kind === 'type')
      return { ...action, text: typed ? this.param(typed, typed.hint) : literal(action.text) };
    if (!('target' in action)) return action;
    const target = this.target(action.target);
    if (action.kind === 'remember')
      return { ...action, target, name: this.capture(copied ?? '', wordsOf(action.target)) };
    const value = typed && this.param(typed, wordsOf(action.target) ?? typed.hint);
    if (action.kind === 'fill') return { ...action, target, text: value ?? '' };
    if (action.kind === 'select') return { ...action, target, option: value ?? this.template(action.option, false) };
    return action.kind === 'drag'
      ? { ...action, target, onto: this.target(action.onto) }
      : defined({ ...action, target });
  }

  private capture(text: string, label: string | undefined): string {
    const name = nameFromLabel(label ?? kindOf({ text, secret: false }), this.captures.keys());
    this.log.set(this.captures, name, text);
    this.log.set(this.latest, text, `captured.${name}`);
    return name;
  }

  /** Text that was pasted, or retyped, from what an earlier step remembered. */
  private withCapture(text: string): Template | undefined {
    const [name, copied] =
      [...this.captures].findLast(
        ([, value]) => text.trim() === value || (value.length >= SHORTEST_FOLLOWED && text.includes(value)),
      ) ?? [];
    return name && copied
      ? text
          .replace(/[\r\n]+$/, '')
          .split(copied)
          .map(literal)
          .join(reference(`captured.${name}`))
      : undefined;
  }

  /** One secret typed twice is one parameter, and so is one value typed twice under the same label. */
  private param({ text, secret }: Typed, label: string | undefined): Template {
    const labelled = JSON.stringify([label, text]);
    const known = (secret ? undefined : this.plain.get(labelled)) ?? this.secrets.get(text);
    const captured = secret ? undefined : this.withCapture(text);
    if (captured ?? known) return captured ?? reference(known!);
    const name = this.newName(label && /[a-z]/i.test(label) ? label : kindOf({ text, secret }), 'params');
    this.log.set(this.params, name, secret ? { name, secret } : { name, default: text });
    this.log.set(secret ? this.secrets : this.plain, secret ? text : labelled, name);
    this.log.set(this.latest, text, name);
    return reference(name);
  }

  /** Words on the screen that are what was typed earlier follow that parameter. */
  private template(text: string, follows = true): Template {
    const name = text.length >= SHORTEST_FOLLOWED && (follows ? this.latest : this.secrets).get(text);
    if (name) return reference(name);
    if (follows && sameDate(isoDay(), text)) return reference(TODAY);
    return this.soughtSecrets().reduce(
      (rest, [secret, param]) => rest.replaceAll(literal(secret), () => reference(param)),
      literal(text),
    );
  }

  private target(target: Target): Target {
    if (target.kind === 'id' || target.kind === 'guessed') return target;
    const within = target.within && {
      ...target.within,
      containing: target.within.containing.map((text) => this.template(text)),
    };
    if (target.kind === 'cell')
      return { ...target, column: this.template(target.column, false), within: within ?? target.within };
    return defined(
      target.kind === 'label'
        ? { ...target, label: this.template(target.label, !target.noun), within }
        : { ...target, within },
    );
  }

  private check({ condition, timeoutMs }: Check, { echoes = [] }: Entry): Check {
    const isMessage = messageIn(condition) !== undefined;
    const paramFor = (index: number) => {
      const value = echoes[index] ?? '';
      const name = this.latest.get(value);
      // Of two parameters with one value, either may be the one that the program repeats.
      const isShared = [...this.params.values()].filter((param) => param.default === value).length > 1;
      if (name?.startsWith('captured.')) return reference(name);
      if (name && this.params.get(name)?.default === value && !(isMessage && isShared)) return reference(name);
      return isMessage ? ANY_TEXT : this.template(value, false);
    };
    const worded = 'text' in condition ? { ...condition, text: withEchoes(condition.text, paramFor) } : condition;
    return defined({
      condition: 'target' in worded ? { ...worded, target: this.target(worded.target) } : worded,
      timeoutMs,
    });
  }

  private picture(picture: Picture | undefined, target: Target | undefined): string | undefined {
    if (!picture) return undefined;
    const alike = this.pictureNames.get(picture.png) ?? [];
    const known = alike.find((name) => same(this.pictures.get(name), picture));
    if (known) return known;
    const name = this.newName(wordsOf(target) ?? (target?.kind === 'pictured' ? target.noun : 'target'), 'pictures');
    this.log.set(this.pictures, name, picture);
    this.log.set(this.pictureNames, picture.png, [...alike, name]);
    return name;
  }
}
