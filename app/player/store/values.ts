import { Converter, isTable } from '../../flow/expression/values.ts';
import type { Value } from '../../flow/expression/values.ts';
import type { EachValue, Flow } from '../../flow/model.ts';
import type { Target, Template } from '../../flow/sentence-model.ts';
import { didYouMean } from '../../flow/suggest.ts';
import { referenceOf, splitTemplate, TODAY } from '../../flow/template.ts';
import type { Reference } from '../../flow/template.ts';
import { notationOf } from '../../values/notation.ts';
import { columnNamed } from '../../values/table.ts';
import type { Table } from '../../values/table.ts';
import { Halt } from '../halt.ts';
import type { Session } from '../run/session.ts';
import { calculate } from './calculate.ts';
import { Memory } from './memory.ts';

export interface Filled {
  readonly text: string;
  /** Some of it is a secret, so it is never shown or read back. */
  readonly secret: boolean;
  /** The parameters in it that are no secrets. */
  readonly params: Readonly<Record<string, string>>;
}

/** Written text, or a value that was put into it. */
export interface Piece {
  readonly text: string;
  readonly isValue: boolean;
  /** What a sentence would put in braces to refer to this secret. */
  readonly secretName?: string;
}

export const joined = (pieces: readonly Piece[]): string => pieces.map((piece) => piece.text).join('');

/** What a flow is started with. */
export interface Given {
  readonly values: Readonly<Record<string, string>>;
  /** Those of the names that are secrets to the flow which calls it. */
  readonly secrets?: readonly string[];
}

const own = <T>(record: Readonly<Record<string, T>> | undefined, key: string) =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;
const noValue = (reason: string, advice?: string) => new Halt('error', 'value', reason, advice);

/** Gives each `${…}` of a flow its value at the moment of use. */
export class Values {
  readonly memory: Memory;
  readonly converter: Converter;
  /** The values of the `foreach` blocks being played, innermost last. */
  readonly each: EachValue[] = [];

  constructor(
    private readonly session: Session,
    private readonly flow: Flow,
    readonly given: Given,
    /** Names whose values in the run that this one continues are not known. */
    private readonly lost: readonly string[] = [],
  ) {
    this.memory = new Memory(!flow.workflow);
    this.converter = new Converter(notationOf(flow.locale));
  }

  /** `params` is told of the plain parameters that were used. */
  async pieces(template: Template, params: Record<string, string> = {}, converter = this.converter): Promise<Piece[]> {
    const pieces: Piece[] = [];
    for (const part of splitTemplate(template)) {
      if (part.kind === 'text') {
        pieces.push({ text: part.text, isValue: false });
        continue;
      }
      let secretName: string | undefined;
      const valueOf = async (reference: Reference): Promise<Value> => {
        if (reference.kind === 'each') return this.eachValue(reference.key);
        if (reference.kind === 'captured') return this.recalled(reference.name);
        if (this.isToday(reference.name)) return this.session.today;
        const { value, secret } = await this.named(reference.name);
        if (secret) secretName = part.kind === 'expression' ? part.source : reference.name;
        else params[reference.name] = value;
        return value;
      };
      const text =
        part.kind === 'expression'
          ? await calculate(part.source, converter, this.memory, async (leaf) =>
              leaf.kind === 'text' ? leaf.value : valueOf(referenceOf(leaf)),
            )
          : this.asText(await valueOf(part), template, converter);
      if (secretName) this.session.privacy.conceal(text);
      pieces.push({ text, isValue: true, secretName });
    }
    return pieces;
  }

  async fill(template: Template): Promise<Filled> {
    const params: Record<string, string> = {};
    const pieces = await this.pieces(template, params);
    return { text: joined(pieces), secret: pieces.some(({ secretName }) => secretName), params };
  }

  async text(template: Template): Promise<string> {
    return joined(await this.pieces(template));
  }

  async compared(template: Template): Promise<string> {
    return joined(await this.pieces(template, {}, this.converter.withIsoDates()));
  }

  /** For text that is sought on screen, where an empty value would match anything. */
  async sought(template: Template): Promise<string> {
    const text = await this.text(template);
    if (text.trim() === '') throw noValue(`${template} is empty, so there is nothing to look for.`, 'Give it a value.');
    return text;
  }

  allSought(templates: readonly Template[]): Promise<string[]> {
    return Promise.all(templates.map((template) => this.sought(template)));
  }

  async target(target: Target): Promise<Target> {
    if (target.kind === 'id' || target.kind === 'guessed') return target;
    const scope = target.within && {
      within: { ...target.within, containing: await this.allSought(target.within.containing) },
    };
    if (target.kind === 'label') return { ...target, ...scope, label: await this.sought(target.label) };
    if (target.kind === 'cell') return { ...target, ...scope, column: await this.sought(target.column) };
    return { ...target, ...scope };
  }

  capture(name: string): string {
    return this.asText(this.recalled(name), name);
  }

  /** The table that the whole template names, if it names one. */
  table(template: Template): Table | undefined {
    const [only, ...others] = splitTemplate(template);
    const value = only?.kind === 'captured' && others.length === 0 ? this.recalled(only.name) : undefined;
    return typeof value === 'object' ? value : undefined;
  }

  /** A name that is neither declared nor given comes from the environment or the secret store, and is a secret. */
  async named(name: string): Promise<{ value: string; secret: boolean }> {
    const declared = this.flow.params.find((param) => param.name === name);
    if (this.lost.includes(name))
      throw noValue(`The value that this run had for ${name} is not known.`, 'Continue the run again, and give it.');
    const plain = own(this.given.values, name) ?? declared?.default;
    const isSecret = declared?.secret ?? false;
    if (plain !== undefined && !isSecret && !this.given.secrets?.includes(name)) return { value: plain, secret: false };
    const value = plain ?? (declared && !isSecret ? undefined : await this.secretNamed(name));
    if (value === undefined) {
      const elsewhere = declared && !isSecret ? '' : ', set it in the environment, or keep it in the secret store';
      throw noValue(`No value was given for ${name}.`, `Give it when you start the run (--var ${name}=…)${elsewhere}.`);
    }
    this.session.privacy.conceal(value);
    return { value, secret: true };
  }

  has(name: string): boolean {
    return Object.hasOwn(this.given.values, name) || this.flow.params.some((param) => param.name === name);
  }

  refuseLookUp(name: string): void {
    if (this.session.options.bareEnvironment)
      throw noValue(
        `This run may not read ${name} from the environment or the secret store.`,
        'That needs the switch "secrets".',
      );
  }

  private isToday(name: string): boolean {
    return name === TODAY && !this.has(name);
  }

  private asText(value: Value, written: string, converter = this.converter): string {
    if (!isTable(value)) return converter.text(value);
    throw noValue(`${written} is a table, and text is needed here.`, 'Save it, count it, or go through its rows.');
  }

  private recalled(name: string): string | Table {
    const value = this.memory.recall(name);
    if (value !== undefined) return value;
    throw noValue(
      `Nothing has been remembered as ${name} yet.`,
      `Run the step that remembers ${name} before this one.`,
    );
  }

  private async secretNamed(name: string): Promise<string | undefined> {
    this.refuseLookUp(name);
    const { secrets } = this.session.engine.desktop;
    return own(this.session.options.environment, name) ?? ((await secrets.available()) ? secrets.get(name) : undefined);
  }

  private eachValue(key = ''): string {
    const current = this.each.at(-1);
    const cells = typeof current === 'string' ? { '': current } : (current ?? {});
    const columns = Object.keys(cells);
    const value = own(cells, columnNamed(columns, key) ?? key);
    if (value !== undefined) return value;
    throw noValue(`\${each${key && `.${key}`}} has no value here.${didYouMean(key, columns)}`);
  }
}
