import { describeWindow } from '../../desktop/window-family.ts';
import type { TreePort } from '../../desktop/tree.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { didYouMean } from '../../flow/suggest.ts';
import { OWN_WINDOW } from '../../flow/workflow/model.ts';
import type { Anchor } from '../../flow/workflow/model.ts';
import { parseSelector } from '../../flow/workflow/selector.ts';
import type { Selector } from '../../flow/workflow/selector.ts';
import { blocked, Halt } from '../halt.ts';
import type { Call, Run } from '../run/run.ts';
import type { Binding } from './binding.ts';
import { chooseTab, startBrowser } from './browser.ts';
import { sameProcess, topLevel, windowsFitting } from './top-level.ts';
import type { Tokens } from './tokens.ts';

const SHARED_TYPES = new Set(['Root', 'Session', 'Browser']);
const PAGE = parseSelector('>> document:nth(0)');

/** Where an anchor is: a window, and the element anchors on the way down from it. */
export interface AnchorScope {
  readonly window: WindowInfo;
  readonly links: readonly { readonly name: string; readonly selector: Selector; readonly binding: Binding }[];
}

/** What `launch` started, which narrows the first search for a window. */
export interface Launched {
  readonly process?: string;
  /** False under `match_any`, where an older window will do. */
  readonly insists: boolean;
  opened(window: WindowInfo): boolean;
}

/** One workflow's anchors. An anchor that cannot be resolved now gives the halt that says why, without throwing it. */
export class Anchors {
  launched?: Launched;
  /** Window anchors, by name and definition, across the run and its subflows. */
  private readonly shared: Map<string, Binding>;
  private readonly own = new Map<string, Binding>();
  private readonly declared: ReadonlyMap<string, Anchor>;

  constructor(
    private readonly run: Run,
    private readonly tokens: Tokens,
    private readonly tree: TreePort,
    private readonly caller?: Anchors,
  ) {
    this.declared = new Map(Object.entries(run.flow.workflow?.anchors ?? {}));
    this.shared = caller?.shared ?? new Map<string, Binding>();
  }

  /** The windows that anchors have been locked to. */
  get windows(): WindowInfo[] {
    return [...this.shared.values(), ...this.own.values()].flatMap((binding) => binding.window ?? []);
  }

  async mount(name: string, call: Call): Promise<void> {
    const owner = this.ownerOf(name);
    const anchor = owner.declared.get(name);
    if (!anchor || !['Root', 'Browser', 'Tab'].includes(anchor.type)) return;
    const binding = await owner.bindingOf(name, anchor);
    if (anchor.type === 'Browser')
      binding.browserPid ??= await startBrowser(call, anchor.process && (await owner.tokens.fill(anchor.process)));
    if (anchor.type === 'Tab' && anchor.parent) await owner.mount(anchor.parent, call);
    let obstacle: Halt | undefined;
    const resolved = async () => {
      if (anchor.type === 'Tab')
        binding.tab ??= await chooseTab(call, await owner.tokens.selector(anchor.selector ?? '*'));
      const scope = await this.scopeOf(name, call);
      obstacle = scope instanceof Halt ? scope : undefined;
      // A window that was locked and has gone will not come back. That halts the step that next acts on it.
      return !obstacle || (anchor.type !== 'Tab' && binding.window !== undefined);
    };
    call.progress.renew();
    if (!(await call.progress.until(`the anchor "${name}"`, resolved)) && obstacle) throw obstacle;
  }

  /** Window anchors ignore this. */
  async release(names: Iterable<string> = this.own.keys()): Promise<void> {
    for (const name of [...names]) {
      const tab = this.own.get(name)?.tab;
      this.own.delete(name);
      if (tab?.isOurs) await this.run.session.engine.desktop.browser.closeTab(tab.id).catch(() => undefined);
    }
  }

  releaseEphemeral(): Promise<void> {
    return this.release([...this.declared].flatMap(([name, { type }]) => (type === 'Ephemeral' ? [name] : [])));
  }

  tabOf(name: string): string | undefined {
    return this.ownerOf(name).own.get(name)?.tab?.id;
  }

  async scopeOf(name: string, call: Call): Promise<AnchorScope | Halt> {
    const owner = this.ownerOf(name);
    const anchor = owner.declared.get(name);
    if (!anchor) return this.surfaceNamed(name, call);
    const binding = await owner.bindingOf(name, anchor);
    if (SHARED_TYPES.has(anchor.type) || anchor.parent === undefined) return owner.windowOf(name, anchor, binding);
    if (anchor.type === 'Tab' && !binding.tab) {
      return blocked(
        'window',
        anchor.selector ? `No tab fits ${anchor.selector}.` : `The tab "${name}" is not mounted.`,
      );
    }
    const above = await owner.scopeOf(anchor.parent, call);
    if (above instanceof Halt) return above;
    const selector = anchor.type === 'Tab' ? PAGE : await owner.tokens.selector(anchor.selector ?? '*');
    return { window: above.window, links: [...above.links, { name, selector, binding }] };
  }

  /** The caller's definition of a window anchor wins, and its handlers may name any of its anchors. */
  private ownerOf(name: string): Anchors {
    const above = this.caller?.ownerOf(name);
    const [theirs, ours] = [above?.declared.get(name), this.declared.get(name)];
    return above && theirs && (!ours || (SHARED_TYPES.has(theirs.type) && SHARED_TYPES.has(ours.type))) ? above : this;
  }

  private async bindingOf(name: string, anchor: Anchor): Promise<Binding> {
    const isShared = SHARED_TYPES.has(anchor.type);
    const key = isShared ? await this.tokens.fill(JSON.stringify([name, anchor]), true) : name;
    const bindings = isShared ? this.shared : this.own;
    const binding = bindings.get(key) ?? {};
    bindings.set(key, binding);
    return binding;
  }

  /** In a sentence flow a scope is the flow's window, or one of its apps. */
  private async surfaceNamed(name: string, call: Call): Promise<AnchorScope | Halt> {
    const { run } = this;
    const outer = run.surface;
    if (name !== OWN_WINDOW && !Object.hasOwn(run.flow.surfaces, name)) {
      const known = [OWN_WINDOW, ...Object.keys(run.flow.surfaces), ...this.declared.keys()];
      throw new Halt('error', 'window', `There is no anchor or app named "${name}".${didYouMean(name, known)}`);
    }
    if (name !== OWN_WINDOW) run.surface = run.flow.surfaces[name];
    await run.enterSurface(call.progress).finally(() => (run.surface = outer));
    return this.windowOf(name, { type: 'Root' }, { window: call.win.root });
  }

  private async windowOf(name: string, anchor: Anchor, binding: Binding): Promise<AnchorScope | Halt> {
    const windows = await this.run.session.engine.desktop.windows.list();
    const locked = windows.find((window) => window.id === binding.window?.id && window.pid === binding.window.pid);
    if (locked) return { window: locked, links: [] };
    if (binding.window && (anchor.type === 'Root' || anchor.type === 'Browser')) {
      return blocked(
        'window',
        `The window ${describeWindow(binding.window)} was closed.`,
        'Open it again and start a new run.',
      );
    }
    const chosen =
      anchor.type === 'Browser'
        ? this.browserWindow(windows, binding)
        : await this.chooseWindow(name, anchor, windows, !binding.window);
    if (chosen instanceof Halt) return chosen;
    binding.window = chosen;
    return { window: chosen, links: [] };
  }

  private browserWindow(windows: readonly WindowInfo[], { browserPid }: Binding): WindowInfo | Halt {
    return (
      windows.find(({ kind, pid }) => kind === 'main' && pid === browserPid) ??
      blocked('window', 'The browser has no window open.')
    );
  }

  private async chooseWindow(
    name: string,
    anchor: Anchor,
    windows: readonly WindowInfo[],
    isFirst: boolean,
  ): Promise<WindowInfo | Halt> {
    const [step] = await this.tokens.selector(anchor.selector ?? '*');
    const process = anchor.process && (await this.tokens.fill(anchor.process));
    const all = await windowsFitting(windows, { process, pid: anchor.pid, step }, this.tree);
    const { launched } = this;
    const narrows = launched && isFirst && (!process || sameProcess(process, launched.process ?? process));
    const opened = narrows ? all.filter((window) => launched.opened(window)) : [];
    const candidates = opened.length > 0 || (narrows && launched.insists) ? opened : all;
    // A dialog does not compete with the window that owns it.
    const fitting = candidates.filter((window) => !candidates.some((other) => other.id === window.ownerId));
    const chosen = fitting[Number(step?.nth ?? 0)];
    const listed = (some: readonly WindowInfo[]) => some.slice(0, 8).map(describeWindow).join(', ') || 'none';
    if (!chosen) {
      const sought = [anchor.selector, process && `of ${process}`].filter(Boolean).join(' ');
      return blocked(
        'window',
        `No window fits the anchor "${name}" (${sought}). Open now: ${listed(topLevel(windows))}.`,
        'Open the program, or change the anchor.',
      );
    }
    if (fitting.length === 1 || step?.nth !== undefined || step?.predicates.length === 0) return chosen;
    return blocked(
      'ambiguous',
      `${fitting.length} windows fit the anchor "${name}": ${listed(fitting)}.`,
      'Close the others, narrow the selector, or add :nth(0) for the topmost.',
    );
  }
}
