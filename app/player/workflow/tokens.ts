import { dirname, isAbsolute, resolve } from 'node:path';
import { Converter } from '../../flow/expression/values.ts';
import { literal, reference, TODAY } from '../../flow/template.ts';
import { fillSelector, parseSelector } from '../../flow/workflow/selector.ts';
import type { Selector } from '../../flow/workflow/selector.ts';
import { printToken, splitTokens } from '../../flow/workflow/tokens.ts';
import type { Token } from '../../flow/workflow/tokens.ts';
import { notationOf } from '../../values/notation.ts';
import { blocked } from '../halt.ts';
import type { Run } from '../run/run.ts';
import { calculate } from '../store/calculate.ts';
import { joined } from '../store/values.ts';
import type { Piece } from '../store/values.ts';

const SECRET_NAME = /pass|secret|token|credential|(^|_)(key|pin|pw)($|_)/i;

/** The same text for a sentence's action, which then treats its secrets as secrets. */
export function asTemplate(pieces: readonly Piece[]): string {
  return pieces.map(({ text, secretName }) => (secretName ? reference(secretName) : literal(text))).join('');
}

/** Fills in `{param.x}` and its like from the run's values. */
export class Tokens {
  constructor(
    private readonly run: Run,
    private readonly caller?: Tokens,
  ) {}

  /** An output that has no value yet stays as it is written when `lenient`, and otherwise halts the step. */
  async pieces(text: string, lenient = false): Promise<Piece[]> {
    const { flow, values } = this.run;
    const pieces: Piece[] = [];
    for (const part of splitTokens(text)) {
      if (typeof part !== 'string') pieces.push(...(await this.token(part, lenient)));
      else pieces.push(...(flow.workflow ? [{ text: part, isValue: false }] : await values.pieces(part)));
    }
    return pieces;
  }

  async fill(text: string, lenient = false): Promise<string> {
    return joined(await this.pieces(text, lenient));
  }

  async selector(text: string): Promise<Selector> {
    const selector = parseSelector(text);
    const texts = selector.flatMap(({ predicates, nth }) => [
      ...predicates.flatMap(({ values }) => values),
      String(nth),
    ]);
    const filled = new Map(await Promise.all(texts.map(async (each) => [each, await this.fill(each)] as const)));
    return fillSelector(selector, (each) => filled.get(each) ?? each);
  }

  evaluate(source: string): Promise<string> {
    const { flow, session, values } = this.run;
    const { memory } = values;
    return calculate(source, new Converter(notationOf(flow.locale), true), memory, async (leaf) => {
      if (leaf.kind === 'text') return this.fill(leaf.value);
      const { source: from, name } = leaf;
      if (from === 'param') return joined(await this.param(name));
      if (from === 'each') return values.text(reference(`each.${name}`));
      const known =
        (from === 'local' ? memory.local(name) : undefined) ?? memory.listed(name).at(-1) ?? memory.recall(name);
      return known ?? (name === TODAY ? session.today : '');
    });
  }

  /** Every parameter must have its value before anything is done. */
  async checkParams(): Promise<void> {
    for (const { name } of this.run.flow.params) await this.param(name);
  }

  private async token(token: Token, lenient: boolean): Promise<Piece[]> {
    const { source, name } = token;
    const { memory } = this.run.values;
    if (source === 'param') return this.param(name);
    if (source === 'env') return [this.environment(name)];
    if (source === 'workflow')
      return [{ text: this.run.file ? dirname(resolve(this.run.file)) : process.cwd(), isValue: true }];
    const text = memory.listed(name)[0] ?? memory.local(name) ?? (lenient ? printToken(token) : undefined);
    if (text === undefined)
      throw blocked('value', `${printToken(token)} has no value yet.`, 'Check the step that should have given it one.');
    return [{ text, isValue: true }];
  }

  private async param(name: string): Promise<Piece[]> {
    const declared = this.run.flow.params.find((param) => param.name === name);
    // A caller's global handlers are played in its subflows.
    if (!declared && this.caller) return this.caller.param(name);
    const { value, secret } = await this.run.values.named(name);
    if (value !== declared?.default) return [{ text: value, isValue: true, secretName: secret ? name : undefined }];
    const parts = splitTokens(value).map(async (part) =>
      typeof part !== 'string' && part.source !== 'param'
        ? this.token(part, true)
        : [{ text: typeof part === 'string' ? part : printToken(part) }],
    );
    const pieces = (await Promise.all(parts)).flat().map((piece) => ({ ...piece, isValue: true }));
    if (secret) this.run.session.privacy.conceal(joined(pieces));
    return pieces;
  }

  /** What comes from the environment is typed as a secret, unless it is a folder. */
  private environment(name: string): Piece {
    const { options, privacy } = this.run.session;
    this.run.values.refuseLookUp(name);
    const text = (options.environment && Object.hasOwn(options.environment, name) && options.environment[name]) || '';
    const isFolder = isAbsolute(text) && !SECRET_NAME.test(name);
    if (SECRET_NAME.test(name)) privacy.conceal(text);
    return { text, isValue: true, secretName: text === '' || isFolder ? undefined : name };
  }
}
