import type { TreePort } from '../../desktop/tree.ts';
import { Halt } from '../halt.ts';
import type { Call, Run } from '../run/run.ts';
import type { Memory } from '../store/memory.ts';
import { Anchors } from './anchors.ts';
import { Finder } from './finder.ts';
import type { Element } from './finder.ts';
import type { Need } from './tree-search.ts';
import { Tokens } from './tokens.ts';

const NO_TREE: TreePort = {
  rootOf: () => Promise.resolve(undefined),
  read: () => Promise.resolve(undefined),
  perform: () => Promise.resolve(false),
};

export interface Sought {
  readonly scope: string;
  readonly selector: string;
}

/** What one workflow's actions and conditions work with. A subflow has its own, under its caller's. */
export class Context {
  private static readonly byRun = new WeakMap<Run, Context>();
  readonly tokens: Tokens;
  readonly anchors: Anchors;
  readonly finder: Finder;

  private constructor(
    readonly run: Run,
    readonly caller?: Context,
  ) {
    const { engine, options } = run.session;
    this.finder = caller?.finder ?? new Finder(options.pixelsOnly ? NO_TREE : engine.desktop.tree);
    this.tokens = new Tokens(run, caller?.tokens);
    this.anchors = new Anchors(run, this.tokens, this.finder.port, caller?.anchors);
  }

  get memory(): Memory {
    return this.run.values.memory;
  }

  static of(run: Run): Context {
    const context = Context.byRun.get(run) ?? new Context(run, run.parent && Context.of(run.parent));
    Context.byRun.set(run, context);
    return context;
  }

  /** What the selector finds now. An anchor that is not there holds nothing, but one with twins is not guessed at. */
  async elements(call: Call, { scope, selector }: Sought, need: Need): Promise<readonly Element[]> {
    const found = await this.anchors.scopeOf(scope, call);
    if (found instanceof Halt && found.why === 'ambiguous') throw found;
    return found instanceof Halt
      ? []
      : (await this.finder.find(call, found, await this.tokens.selector(selector), need)).elements;
  }
}
