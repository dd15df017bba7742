import { Composer, isAlias, isMap, isScalar, Lexer, LineCounter, Parser, visit } from 'yaml';
import type { CST, Document, ParsedNode, Scalar, YAMLError, YAMLMap } from 'yaml';
import type { Finding, Position } from '../model.ts';
import { excerpt } from '../suggest.ts';
import type { YamlEntry, YamlNode } from './node.ts';

const DEEPEST = 100;
const MAX_TOKENS = 1_000_000;
const MAX_VALUES = 300_000;
const MAX_CHARACTERS = 100_000_000;
/** All but the pictures, which are only stored. A 500-step flow has about 50,000. */
const MAX_WORDING = 2_000_000;
/** The library builds such text a character at a time, at many times its size in memory. */
const MAX_QUOTED = 6_000_000;
const MAX_SYNTAX_ERRORS = 20;

/** Word turns the quotes around a value into these. */
const CURLY_QUOTED = /^(?:[“„][^“”]*[”“]|‘[^‘]*’)$/;

/** A comment that was hardly meant as one: `Order #5`, `Order # 5`. */
const LOOKS_LIKE_MORE = /^ (#[^\s#].*|# \d\S*(?=\s*(?:\n|$)))/;

class Refused extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const SPLIT_AT_COMMA = 'Inside braces, YAML ends a value at a comma. Put single quotes around a value that holds one.';

const tooDeep = (offset: number) =>
  new Refused(offset, `This is nested more than ${DEEPEST} levels deep, which is the limit.`);

/** Drives the parser by hand, so that a hostile file is refused before the recursive stages see it. */
function tokensOf(text: string, lines: LineCounter): CST.Token[] {
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  let count = 0;
  let errors = 0;
  let quoted = 0;
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    if (/^["']/.test(lexeme) && (quoted += lexeme.length) > MAX_QUOTED) {
      throw new Refused(parser.offset, 'The file passes the limit of 6 MB of text in quotes. Long values need none.');
    }
    for (const token of parser.next(lexeme)) {
      tokens.push(token);
      if (token.type === 'error' || token.type === 'document') errors++;
    }
    if (errors > MAX_SYNTAX_ERRORS) break;
    if (parser.stack.length > DEEPEST) throw tooDeep(parser.offset);
    if (++count > MAX_TOKENS) {
      throw new Refused(
        parser.offset,
        'The file is too long: the limit is 1,000,000 YAML tokens. Split it into several flows.',
      );
    }
  }
  return [...tokens, ...parser.end()];
}

function explain({ code, message }: YAMLError): string {
  if (code === 'BLOCK_AS_IMPLICIT_KEY')
    return 'Broken YAML: check the indentation here, and put single quotes around a value that holds ": ".';
  if (code === 'TAB_AS_INDENT') return 'Broken YAML: indent with spaces, not tabs.';
  if (code === 'TAG_RESOLVE_FAILED') return 'A value that starts with "!" needs single quotes around it.';
  return `Broken YAML: ${excerpt(message)}.`;
}

interface Built {
  readonly node: YamlNode;
  readonly values: number;
  readonly characters: number;
  readonly wording: number;
  readonly depth: number;
}

class TreeBuilder {
  private readonly anchors = new Map<string, Built>();
  private readonly aliased = new Set<string>();
  private values = 0;
  private characters = 0;
  private wording = 0;
  private deepest = 0;

  constructor(
    private readonly source: string,
    private readonly positionOf: (offset: number) => Position,
    document: Document,
  ) {
    visit(document, { Alias: (_, { source }) => void this.aliased.add(source) });
  }

  build(parsed: ParsedNode | null, near: number, depth: number): YamlNode {
    if (!parsed) return { kind: 'empty', position: this.positionOf(near) };
    const [offset] = parsed.range;
    if (isAlias(parsed)) return this.expand(parsed.source, offset, depth);
    const { values, characters, wording, deepest } = this;
    this.deepest = depth;
    this.count(offset, 1, 0);
    const position = this.positionOf(offset);
    const node: YamlNode = isScalar(parsed)
      ? this.scalar(parsed, position)
      : isMap(parsed)
        ? { kind: 'map', entries: this.entries(parsed, depth), position }
        : { kind: 'list', items: parsed.items.map((item) => this.build(item, offset, depth + 1)), position };
    if (parsed.anchor) {
      this.anchors.set(parsed.anchor, {
        node,
        values: this.values - values,
        characters: this.characters - characters,
        wording: this.wording - wording,
        depth: this.deepest - depth,
      });
    }
    this.deepest = Math.max(deepest, this.deepest);
    return node;
  }

  private count(offset: number, values: number, characters: number): void {
    this.values += values;
    this.characters += characters;
    if (this.values > MAX_VALUES || this.characters > MAX_CHARACTERS) {
      throw new Refused(offset, 'With its aliases written out, the file passes the limit of 300,000 values or 100 MB.');
    }
  }

  private expand(name: string, offset: number, depth: number): YamlNode {
    const built = this.anchors.get(name);
    if (!built)
      throw new Refused(offset, 'This "*" names no earlier anchor. If it is text, put single quotes around it.');
    this.count(offset, built.values, built.characters);
    this.wording += built.wording;
    this.deepest = Math.max(this.deepest, depth + built.depth);
    if (this.deepest > DEEPEST) throw tooDeep(offset);
    return built.node;
  }

  private scalar({ value, type, anchor, range: [start, end] }: Scalar.Parsed, position: Position): YamlNode {
    const text = typeof value === 'string' ? value : '';
    this.count(start, 0, text.length);
    this.wording += text.length;
    if (type !== 'PLAIN') return { kind: 'text', text, position };
    if (anchor && !this.aliased.has(anchor))
      return { kind: 'text', text, position, lost: { part: `&${anchor}`, as: 'an anchor' } };
    if (text === '') return { kind: 'empty', position };
    if (CURLY_QUOTED.test(text)) return { kind: 'text', text: text.slice(1, -1), position };
    const part = LOOKS_LIKE_MORE.exec(this.source.slice(end, end + 80))?.[1];
    return { kind: 'text', text, position, ...(part !== undefined && { lost: { part, as: 'a comment' } }) };
  }

  private entries(map: YAMLMap.Parsed, depth: number): Map<string, YamlEntry> {
    const entries = new Map<string, YamlEntry>();
    const merged: YamlNode[] = [];
    for (const pair of map.items) {
      const [offset] = pair.key.range;
      const key = this.build(pair.key, offset, depth + 1);
      const { wording } = this;
      const value = this.build(pair.value, offset, depth + 1);
      if (key.kind === 'text' && key.text === 'png' && value.kind === 'text') this.wording = wording;
      if (this.wording > MAX_WORDING)
        throw new Refused(offset, 'The file passes the limit of 2 million characters, pictures aside.');
      if (key.kind !== 'text') throw new Refused(offset, 'A key must be plain text.');
      if (map.flow && !pair.value) throw new Refused(offset, SPLIT_AT_COMMA);
      if (entries.has(key.text)) throw new Refused(offset, `The key "${excerpt(key.text)}" appears twice here.`);
      if (key.text === '<<') merged.push(...(value.kind === 'list' ? value.items : [value]));
      else entries.set(key.text, { key, value });
    }
    for (const other of merged) {
      if (other.kind !== 'map')
        throw new Refused(map.range[0], '"<<" must be followed by keys and values, or an alias of them.');
      for (const [name, entry] of other.entries) if (!entries.has(name)) entries.set(name, entry);
    }
    return entries;
  }
}

export interface ParsedYaml {
  /** Both are absent when there is an error. */
  readonly root?: YamlNode;
  readonly document?: Document.Parsed;
  readonly findings: Finding[];
}

export function parseYaml(text: string): ParsedYaml {
  const lines = new LineCounter();
  const positionOf = (offset: number): Position => {
    const { line, col } = lines.linePos(offset);
    return { line, column: col };
  };
  const errorAt = (offset: number, message: string): Finding => ({ ...positionOf(offset), severity: 'error', message });
  try {
    const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, merge: false });
    const [document, ...others] = composer.compose(tokensOf(text, lines), true, text.length);
    if (!document) throw new Refused(0, 'The file is empty.');
    const faults = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    if (faults.length > 0) {
      const findings = faults.slice(0, MAX_SYNTAX_ERRORS).map((fault) => errorAt(fault.pos[0], explain(fault)));
      return { findings: findings.filter((finding, index) => finding.line !== findings[index - 1]?.line) };
    }
    const second = others.find(({ contents }) => contents && !(isScalar(contents) && !contents.value));
    if (second) throw new Refused(second.range[0], 'A second YAML document starts here. A file holds one flow.');
    return { root: new TreeBuilder(text, positionOf, document).build(document.contents, 0, 0), document, findings: [] };
  } catch (error) {
    if (error instanceof Refused) return { findings: [errorAt(error.offset, error.message)] };
    throw error;
  }
}
