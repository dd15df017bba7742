import { dirname, isAbsolute, resolve } from 'node:path';
import { excerpt } from '../../flow/suggest.ts';
import { literal, reference, splitTemplate } from '../../flow/template.ts';
import { parseExpression, partsOf } from '../../flow/workflow/expression.ts';
import { fillSelector, parseSelector } from '../../flow/workflow/selector.ts';
import type { Selector } from '../../flow/workflow/selector.ts';
import { printToken, splitTokens } from '../../flow/workflow/tokens.ts';
import type { Token } from '../../flow/workflow/tokens.ts';
import { blocked, Halt } from '../halt.ts';
import type { Run } from '../run.ts';
import { evaluate, EvaluationError } from './evaluate.ts';
import type { Value } from './evaluate.ts';

const SECRET_NAME = /pass|secret|token|credential|(^|_)(key|pin|pw)($|_)/i;
export const MOST_OUTPUT_VALUES = 100_000;

/** Written text, or a value that was put into it. */
export interface Piece {
  readonly text: string;
  readonly isValue: boolean;
  /** The name by which a sentence would refer to this secret. */
  readonly secretName?: string;
}

export const joined = (pieces: readonly Piece[]): string => pieces.map((piece) => piece.text).join('');

/** The same text for a sentence's action, which then treats its secrets as secrets. */
export function asTemplate(pieces: readonly Piece[]): string {
  return pieces.map(({ text, secretName }) => (secretName ? reference(secretName) : literal(text))).join('');
}

/** One workflow's parameters, locals and output buffer. */
export class Variables {
  readonly buffer = new Map<string, string[]>();
  private readonly locals = new Map<string, string>();

  constructor(
    private readonly run: Run,
    private readonly caller?: Variables,
  ) {
    const { locals = {}, lists = {} } = run.values.memory.earlier ?? {};
    for (const [key, value] of Object.entries(locals)) this.locals.set(key, value);
    for (const [key, values] of Object.entries(lists)) this.buffer.set(key, [...values]);
  }

  append(key: string, values: readonly string[]): void {
    const kept = this.buffer.get(key) ?? [];
    if (kept.length + values.length > MOST_OUTPUT_VALUES) {
      throw new Halt('error', 'limit', `The output "${key}" has passed the limit of ${MOST_OUTPUT_VALUES} values.`);
    }
    for (const value of values) {
      kept.push(value);
      this.run.values.memory.note('listed', key, value);
    }
    if (kept.length > 0) this.buffer.set(key, kept);
    this.capture(key, values.at(-1));
  }

  setLocal(key: string, value: string): void {
    this.locals.set(key, value);
    this.run.values.memory.note('local', key, value);
    if (!key.startsWith('__')) this.capture(key, value);
  }

  local(key: string): string | undefined {
    return this.locals.get(key);
  }

  /** What a sentence remembered, or an earlier part of this run gave, counts as an output too. */
  valuesOf(key: string): readonly string[] {
    const captured = this.run.values.captured.get(key);
    return this.buffer.get(key) ?? (captured === undefined || this.locals.has(key) ? [] : [captured]);
  }

  /** An output that has no value yet stays as it is written when `lenient`, and otherwise halts the step. */
  async pieces(text: string, lenient = false): Promise<Piece[]> {
    const pieces: Piece[] = [];
    for (const part of splitTokens(text)) {
      if (typeof part !== 'string') pieces.push(...(await this.token(part, lenient)));
      else
        pieces.push(...(this.run.flow.workflow ? [{ text: part, isValue: false }] : await this.sentencePieces(part)));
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
    return fillSelector(selector, await this.filler(texts));
  }

  async evaluate(text: string): Promise<Value> {
    const expression = parseExpression(text);
    const parts = partsOf(expression);
    const paramToken = (name: string) => printToken({ source: 'param', name });
    const fill = await this.filler(
      parts.flatMap((part) =>
        part.kind === 'text'
          ? [part.value]
          : part.kind === 'name' && part.source === 'param'
            ? [paramToken(part.name)]
            : [],
      ),
    );
    const valueOf = (source: string, name: string) =>
      source === 'param'
        ? fill(paramToken(name))
        : ((source === 'local' ? this.locals.get(name) : undefined) ?? this.valuesOf(name).at(-1) ?? '');
    try {
      return evaluate(expression, { fill, valueOf, countOf: (key) => this.valuesOf(key).length });
    } catch (error) {
      if (!(error instanceof EvaluationError)) throw error;
      throw new Halt('error', 'value', `"${excerpt(text)}" cannot be worked out. ${error.message}`);
    }
  }

  /** Every parameter must have its value before anything is done. */
  async checkParams(): Promise<void> {
    for (const { name } of this.run.flow.params) await this.token({ source: 'param', name }, false);
  }

  private capture(key: string, value: string | undefined): void {
    if (value !== undefined && !this.run.flow.workflow) this.run.values.captured.set(key, value);
  }

  private async filler(texts: readonly string[]): Promise<(text: string) => string> {
    const filled = new Map(await Promise.all(texts.map(async (text) => [text, await this.fill(text)] as const)));
    return (text) => filled.get(text) ?? text;
  }

  private sentencePieces(template: string): Promise<Piece[]> {
    return Promise.all(
      splitTemplate(template).map(async (part): Promise<Piece> => {
        if (part.kind === 'text') return { text: part.text, isValue: false };
        const name =
          part.kind === 'name'
            ? part.name
            : part.kind === 'captured'
              ? `captured.${part.name}`
              : part.key
                ? `each.${part.key}`
                : 'each';
        const { text, secret } = await this.run.values.fill(reference(name));
        return { text, isValue: true, secretName: secret ? name : undefined };
      }),
    );
  }

  private async token(token: Token, lenient: boolean): Promise<Piece[]> {
    const { source, name } = token;
    if (source === 'param') return this.param(name);
    if (source === 'env') return [this.environment(name)];
    if (source === 'workflow')
      return [{ text: this.run.file ? dirname(resolve(this.run.file)) : process.cwd(), isValue: true }];
    const text = this.valuesOf(name)[0] ?? this.locals.get(name) ?? (lenient ? printToken(token) : undefined);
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
