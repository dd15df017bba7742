import { belongsTo } from '../../desktop/window-family.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import type { TextMatch } from '../../flow/workflow/conditions.ts';
import { EXIT_CODE_LOCAL } from '../../flow/workflow/lint.ts';
import type { WorkflowCondition } from '../../flow/workflow/model.ts';
import { nameNode } from '../../locate/selectors/describe.ts';
import { checkedAt } from '../../screen/inputs/toggle-state.ts';
import { stemOf } from '../../screen/text/cut-off.ts';
import { isWhole } from '../../values/reading.ts';
import { escapeRegExp, looseKey } from '../../values/text.ts';
import { wholeValue } from '../actions/whole-value.ts';
import { blocked, Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { findPattern } from '../store/bounded-regex.ts';
import { runScript, tabInfo } from './browser.ts';
import type { Context } from './context.ts';
import type { Element } from './finder.ts';
import { withOutOfView } from './out-of-view.ts';
import { textOfElement } from './reading.ts';
import { windowsFitting } from './top-level.ts';
import { dialogsOf, windowOfAnchor } from './window-actions.ts';

type ConditionOf<Type extends WorkflowCondition['type']> = Extract<WorkflowCondition, { type: Type }>;
type ElementCondition = Extract<WorkflowCondition, { selector: string }>;

/** Judges a condition once. */
export class WorkflowJudge {
  /** What was last seen, to tell the analyst when the condition does not come true. */
  seen?: string;
  /** Inside a `Not`, a false answer is acted on and so must be proved. */
  private negations = 0;

  constructor(
    private readonly context: Context,
    private readonly call: Call,
  ) {}

  async holds(condition: WorkflowCondition): Promise<boolean> {
    const { context, call } = this;
    const { tokens } = context;
    if ('selector' in condition) return this.element(condition);
    switch (condition.type) {
      case 'WindowWithAttribute':
        return this.someWindow(condition);
      case 'WindowWithState':
        return this.windowState(condition);
      case 'WindowClosed':
        return (await windowOfAnchor(context, call, condition.anchor)) === undefined;
      case 'DialogPresent':
      case 'DialogAbsent':
        return (await dialogsOf(context, call, condition.scope)).length > 0 === (condition.type === 'DialogPresent');
      case 'ForegroundIsDialog': {
        const front = await this.windows.foreground();
        return front?.kind === 'dialog' && (await this.fits(condition.title, front.title)) && this.notice(front);
      }
      case 'ProcessRunning':
        return (
          (
            await windowsFitting(
              await this.windows.list(),
              { process: await tokens.fill(condition.process) },
              context.finder.port,
            )
          ).length > 0
        );
      case 'FileExists':
        return this.call.disk.exists(await tokens.fill(condition.path, true));
      case 'ExecSucceeded':
        return context.memory.local(EXIT_CODE_LOCAL) === '0';
      case 'Always':
        return true;
      case 'EvalCondition': {
        const result = await tokens.evaluate(condition.expr);
        if (result === 'true' || result === 'false') return result === 'true';
        throw new Halt('error', 'value', `"${condition.expr}" must give true or false.`, 'Compare it with something.');
      }
      case 'TabWithAttribute': {
        const tab = await tabInfo(call, context.anchors.tabOf(condition.scope));
        this.seen = tab && `The tab is "${tab.title}" at ${tab.url}`;
        return tab !== undefined && (await this.fits(condition.title, tab.title)) && this.fits(condition.url, tab.url);
      }
      case 'TabWithState':
        return this.tabState(condition);
      case 'AllOf':
      case 'AnyOf': {
        const decisive = condition.type === 'AnyOf';
        for (const inner of condition.conditions) if ((await this.holds(inner)) === decisive) return decisive;
        return !decisive;
      }
      case 'Not':
        this.negations++;
        return !(await this.holds(condition.condition).finally(() => this.negations--));
    }
  }

  private get windows() {
    return this.call.session.engine.desktop.windows;
  }

  private notice(window: WindowInfo): true {
    this.context.finder.noticed.add(window.id);
    return true;
  }

  private async fits(match: TextMatch | undefined, text: string): Promise<boolean> {
    if (!match) return true;
    const { tokens } = this.context;
    const { exact, contains, starts_with: start, regex, non_empty: nonEmpty } = match;
    if (regex !== undefined) {
      // A value inside a pattern is plain text. A pattern that is one value is that value's pattern.
      const pieces = await tokens.pieces(regex, true);
      return (
        findPattern(
          pieces.map((piece) => (piece.isValue && pieces.length > 1 ? escapeRegExp(piece.text) : piece.text)).join(''),
          text,
        ) !== null
      );
    }
    if (nonEmpty !== undefined) return (text.trim() !== '') === nonEmpty;
    const plain = (each: string) => each.normalize().replace(/\r\n?/g, '\n');
    const [wanted, shown] = [plain(await tokens.fill(exact ?? contains ?? start ?? '', true)), plain(text)];
    return exact !== undefined
      ? shown === wanted
      : contains !== undefined
        ? shown.includes(wanted)
        : shown.startsWith(wanted);
  }

  private async mayBe({ exact }: TextMatch, part: string): Promise<boolean> {
    return exact === undefined || looseKey(await this.context.tokens.fill(exact, true)).includes(stemOf(part).slice(1));
  }

  private async element(condition: ElementCondition): Promise<boolean> {
    const { context, call } = this;
    const [cached] = await context.elements(call, condition, condition.type === 'ElementHasChildren' ? 'all' : 'first');
    // Words that lie in an element's children are current only after a reading of those.
    const needsChildren =
      condition.type === 'ElementHasText' && cached?.inTree && !cached.node.name && cached.node.value === undefined;
    const [inView] = needsChildren ? await context.elements(call, condition, 'all') : [cached];
    const mayBeHidden = !inView && this.negations > 0 && condition.type !== 'ElementVisible';
    const [element] = mayBeHidden ? await withOutOfView(context, call, condition, [], 'first') : [inView];
    if (!element) {
      this.seen = `Nothing fits ${condition.selector}`;
      return false;
    }
    call.source ??= element.seen?.place.source ?? 'tree';
    const { node } = element;
    switch (condition.type) {
      case 'ElementFound':
        return true;
      case 'ElementEnabled':
        return node.enabled;
      case 'ElementVisible':
        return node.visible;
      case 'ElementHasChildren':
        return node.children.length > 0 || node.truncated === true;
      case 'ElementHasText': {
        const reading = await textOfElement(element);
        this.seen = `It shows "${call.session.privacy.quotable(reading.text).slice(0, 200)}"`;
        const fits = await this.fits(condition.pattern, reading.text);
        // A part can show that it contains something, but not what it is or lacks.
        const { contains, non_empty: nonEmpty } = condition.pattern;
        if (isWhole(reading) || !element.seen || nonEmpty !== undefined || (fits && contains !== undefined))
          return fits;
        // Copying clicks the field, so it is not done on every poll of a value that is plainly another.
        if (!fits && this.negations === 0 && !(await this.mayBe(condition.pattern, reading.text))) return false;
        const whole = await wholeValue(call, element.seen, reading, `What ${nameNode(node)} shows`).catch(
          (error: unknown) => {
            if (this.negations > 0 || !(error instanceof Halt) || error.why !== 'unclear') throw error;
            this.seen = error.message.replace(/\.$/, '');
          },
        );
        return whole !== undefined && this.fits(condition.pattern, whole.text);
      }
      case 'ElementChecked':
      case 'ElementSelected': {
        const state = this.stateOf(element, condition.type === 'ElementChecked');
        return state !== undefined && state === (condition.state ?? state);
      }
    }
  }

  private stateOf({ node, seen }: Element, checked: boolean): boolean | undefined {
    if (!seen)
      return checked ? node.checked : (node.selected ?? (node.role === 'radio button' ? node.checked : undefined));
    if (checked || node.role === 'radio button') return checkedAt(seen.place, seen.snapshot);
    throw blocked('needs-tree', `Whether "${node.name}" is selected cannot be seen on the screen.`);
  }

  private async someWindow({
    title,
    automation_id: id,
    pid,
    process,
  }: ConditionOf<'WindowWithAttribute'>): Promise<boolean> {
    const { tokens, finder } = this.context;
    const predicates =
      id === undefined ? [] : [{ attribute: 'id', operator: '=', values: [await tokens.fill(id)] } as const];
    const filter = {
      pid,
      process: process && (await tokens.fill(process)),
      step: { axis: 'self', predicates, climb: 0 } as const,
    };
    for (const window of await windowsFitting(await this.windows.list(), filter, finder.port)) {
      if (await this.fits(title, window.title)) return this.notice(window);
    }
    return false;
  }

  private async windowState({ anchor, state }: ConditionOf<'WindowWithState'>): Promise<boolean> {
    const window = await windowOfAnchor(this.context, this.call, anchor);
    if (!window || window.minimized || state === 'visible') return window?.minimized === false;
    const [front, all] = await Promise.all([this.windows.foreground(), this.windows.list()]);
    return front !== undefined && (belongsTo(front, window, all) || (front.pid !== 0 && front.pid === window.pid));
  }

  /** A script that fails, as one does while its page loads, has not come true. */
  private async tabState({ scope, expr }: ConditionOf<'TabWithState'>): Promise<boolean> {
    const tab = this.context.anchors.tabOf(scope);
    try {
      return (
        tab !== undefined && (await runScript(this.call, tab, await this.context.tokens.pieces(expr, true))) === true
      );
    } catch (error) {
      if (!(error instanceof Halt) || error.status !== 'failed') throw error;
      this.seen = error.message;
      return false;
    }
  }
}
