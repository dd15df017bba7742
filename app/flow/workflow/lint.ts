import { didYouMean, excerpt } from '../suggest.ts';
import type { Decoder } from './decode.ts';
import type { Anchor, HandlerDocument, PhaseDocument, StepDocument, WorkflowDocument } from './document.ts';
import { TODAY } from '../template.ts';
import { parseExpression, partsOf } from '../expression/parse.ts';
import { lintPart, walkPart } from './lint-parts.ts';
import type { Part } from './lint-parts.ts';
import { isSpeltOut, printToken, tokensIn } from './tokens.ts';
import type { Token } from './tokens.ts';

export const EXIT_CODE_LOCAL = '__exec_exit_code__';
const TAB_PARTS = new Set(['BrowserNavigate', 'BrowserEval', 'TabWithAttribute', 'TabWithState']);

/** Checks what refers to what. It runs on files with other faults too, so any required member may be absent. */
export class WorkflowLinter {
  private readonly anchors: ReadonlyMap<string, Anchor>;
  private readonly phases: readonly PhaseDocument[];
  private readonly written = new Set([EXIT_CODE_LOCAL]);

  constructor(
    private readonly document: WorkflowDocument,
    private readonly decoder: Decoder,
  ) {
    this.anchors = new Map(Object.entries(document.anchors ?? {}));
    this.phases = document.phases ?? [];
  }

  lint(): void {
    const { params, outputs, launch, recovery_handlers: local, global_recovery_handlers: global } = this.document;
    this.unique(params, 'parameter');
    for (const param of params ?? []) {
      if (!param.secret || !isSpeltOut(param.default)) continue;
      this.error(param, 'default', "A secret's default can only be {env.NAME}, since anyone can read this file.");
    }
    this.unique(outputs, 'output');
    this.unique(this.phases, 'phase');
    this.anchors.forEach((anchor, name) => this.anchor(name, anchor));
    if (launch && launch.exe === undefined && launch.app === undefined)
      this.error(launch, undefined, 'launch needs exe or app.');
    if (launch) this.declared(launch, 'wait_for', launch.wait_for, 'anchor', this.anchors);
    const globals = typeof global === 'object' ? Object.values(global) : [];
    for (const handler of [...Object.values(local ?? {}), ...globals])
      if (typeof handler === 'object') this.handler(handler);
    const mounted = new Set<string>();
    const names = new Set(this.phases.map((phase) => phase.name));
    for (const phase of this.phases) this.phase(phase, mounted, names);
    this.references();
  }

  private error(owner: object, key: string | number | undefined, message: string): void {
    this.decoder.reader.error(this.decoder.at(owner, key), message);
  }

  private unique(items: readonly { name?: string }[] = [], what: string): void {
    const seen = new Set<string | undefined>();
    for (const item of items) {
      if (item.name && seen.has(item.name))
        this.error(item, 'name', `There is already a ${what} named "${excerpt(item.name)}".`);
      seen.add(item.name);
    }
  }

  private declared(
    owner: object,
    key: string | number,
    name: string | undefined,
    what: string,
    known: Pick<ReadonlySet<string>, 'has' | 'keys'>,
  ): boolean {
    if (name === undefined || known.has(name)) return name !== undefined;
    this.error(
      owner,
      key,
      `There is no ${what} named "${excerpt(name)}".${didYouMean(name, [...known.keys()].filter(Boolean))}`,
    );
    return false;
  }

  private anchor(name: string, anchor: Anchor): void {
    const { type, parent } = anchor;
    if (name.startsWith(':')) this.error(anchor, undefined, `An anchor's name cannot begin with ":".`);
    if (['Root', 'Stable', 'Ephemeral'].includes(type) && anchor.selector === undefined) {
      this.error(anchor, undefined, `The ${type} anchor "${excerpt(name)}" needs a selector.`);
    }
    const known = this.declared(anchor, 'parent', parent, 'anchor', this.anchors);
    if (type === 'Tab' && (parent === undefined || (known && this.anchors.get(parent)?.type !== 'Browser'))) {
      this.error(anchor, 'parent', 'The parent of a Tab must be a Browser anchor.');
    }
    let above = parent;
    for (let hops = 0; above !== undefined && above !== name && hops < this.anchors.size; hops++)
      above = this.anchors.get(above)?.parent;
    if (above === name) this.error(anchor, 'parent', `The anchor "${excerpt(name)}" lies under itself.`);
  }

  private handler({ trigger, actions = [] }: Partial<HandlerDocument>): void {
    for (const part of [trigger, ...actions]) this.part(part);
  }

  private phase(phase: PhaseDocument, mounted: Set<string>, phaseNames: ReadonlySet<string>): void {
    if ('flow_control' in phase) {
      this.part(phase.flow_control.condition, mounted);
      this.declared(phase.flow_control, 'go_to', phase.flow_control.go_to, 'phase', phaseNames);
    }
    if (!('steps' in phase)) return;
    const { mount = [], unmount = [], recovery: { handlers = [] } = {} } = phase;
    this.part(phase.precondition);
    for (const list of [mount, unmount])
      list.forEach((name, index) => this.declared(list, index, name, 'anchor', this.anchors));
    const handlerNames = new Set(Object.keys(this.document.recovery_handlers ?? {}));
    handlers.forEach((name, index) => this.declared(handlers, index, name, 'recovery handler', handlerNames));
    mount.forEach((name) => mounted.add(name));
    for (const step of phase.steps) this.step(step, mounted);
    for (const name of unmount)
      if (!['Root', 'Session', 'Browser'].includes(this.anchors.get(name)?.type ?? '')) mounted.delete(name);
  }

  private step(step: Partial<StepDocument>, mounted: ReadonlySet<string>): void {
    for (const part of [step.precondition, step.action, step.expect, step.fallback]) this.part(part, mounted);
    const warn = (key: string, message: string) =>
      step.commit && this.decoder.reader.warn(this.decoder.at(step, key), message);
    if (step.expect?.type === 'Always')
      warn('expect', 'Nothing checks that this commit worked. Expect something that it changes.');
    if (typeof step.retry === 'object' && step.retry.fixed?.count > 0)
      warn('retry', 'A commit is never repeated once it is sent.');
  }

  /** Without `mounted`, any declared anchor will do. */
  private part(whole: Part | undefined, mounted?: ReadonlySet<string>): void {
    lintPart(whole, this.decoder);
    for (const part of walkPart(whole)) {
      if (['Extract', 'Eval', 'Exec', 'BrowserEval'].includes(part.type) && 'key' in part && part.key)
        this.written.add(part.key);
      if (part.type === 'Eval' && part.output) this.written.add(part.output);
      const [key, name] =
        'anchor' in part ? ['anchor', part.anchor] : ['scope', 'scope' in part ? part.scope : undefined];
      if (name === undefined || !this.declared(part, key, name, 'anchor', this.anchors)) continue;
      if (mounted && !mounted.has(name)) {
        this.error(part, key, `The anchor "${excerpt(name)}" is not mounted here. Add it to this phase's "mount".`);
      }
      if (TAB_PARTS.has(part.type) && this.anchors.get(name)?.type !== 'Tab')
        this.error(part, key, `The scope of ${part.type} must be a Tab anchor.`);
    }
  }

  private references(): void {
    const { reader, mentions } = this.decoder;
    const params = new Set((this.document.params ?? []).flatMap((param: { name?: string }) => param.name ?? []));
    // What a subflow writes, and a key that is itself filled in, are known only at run time.
    const outputsKnown =
      !this.phases.some((phase) => 'subflow' in phase) && ![...this.written].some((key) => key.includes('{'));
    for (const mention of mentions) {
      for (const token of [
        ...tokensIn(mention.text),
        ...(mention.syntax === 'expression' ? namesIn(mention.text) : []),
      ]) {
        const { source, name } = token;
        if (source === 'param' && !params.has(name)) {
          reader.error(
            mention,
            `There is no parameter named "${excerpt(name)}".${didYouMean(name, params) || ' Declare it under "params".'}`,
          );
        } else if (source === 'workflow' && name !== 'dir') {
          reader.error(mention, `${excerpt(printToken(token))} is not known. Did you mean {workflow.dir}?`);
        } else if (source === 'output' && outputsKnown && !this.written.has(name)) {
          reader.warn(mention, `No step gives "${excerpt(name)}" a value.${didYouMean(name, this.written)}`);
        }
      }
    }
  }
}

function namesIn(expression: string): Token[] {
  return partsOf(parseExpression(expression)).flatMap((part) =>
    part.kind === 'name' && part.name !== TODAY
      ? [{ source: part.source === 'param' ? 'param' : 'output', name: part.name } as const]
      : [],
  );
}
