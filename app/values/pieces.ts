import { distance } from 'fastest-levenshtein';
import { looseKey } from './text.ts';

/** From `start` up to, and without, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

const SEED = 3;
/** One character in this many may be misread. */
const READ_RIGHT = 5;
/** A shorter value is not taken to be there when it only stands inside a word. */
const SHORTEST_INSIDE_A_WORD = 7;

const keys = new Map<string, string>();
/** A whole screen is folded for each picture, letter by letter. */
function keyOf(letter: string): string {
  const key = keys.get(letter) ?? looseKey(letter);
  keys.set(letter, key);
  return key;
}

/** A text's letters and digits in one row, so that no space, hyphen or line break parts them. */
export class Letters {
  readonly key: string;
  /** For each character of the key, where it stands in the text. */
  private readonly spans: Span[] = [];
  /** The places in the key at which a word starts or ends. */
  private readonly edges = new Set([0]);
  private seeds?: Map<string, number[]>;

  constructor(text: string) {
    let key = '';
    for (const { 0: word, index } of text.matchAll(/[\p{L}\p{M}\p{N}|]+/gu)) {
      for (const { 0: letter, index: offset } of word.matchAll(/\P{M}\p{M}*/gu)) {
        const folded = keyOf(letter);
        const span = { start: index + offset, end: index + offset + letter.length };
        this.spans.push(...new Array<Span>(folded.length).fill(span));
        key += folded;
      }
      this.edges.add(key.length);
    }
    this.key = key;
  }

  /**
   * Where this text shows the value: whole, or as whole words that make up at least `shortest` characters of it.
   * Either may be slightly misread. The spans may overlap.
   */
  piecesOf({ key: value }: Letters, shortest: number): Span[] {
    const offsets = new Set<number>();
    for (let at = 0; at + SEED <= value.length; at++)
      for (const place of this.placesOf(value.slice(at, at + SEED))) offsets.add(place - at);
    return [...offsets]
      .flatMap((offset) => this.wholeAt(value, offset) ?? this.wordsAt(value, offset, shortest))
      .map(({ start, end }) => ({ start: this.spans[start]!.start, end: this.spans[end - 1]!.end }));
  }

  private placesOf(seed: string): number[] {
    if (!this.seeds) {
      this.seeds = new Map();
      for (let at = 0; at + SEED <= this.key.length; at++) {
        const own = this.key.slice(at, at + SEED);
        const places = this.seeds.get(own);
        if (places) places.push(at);
        else this.seeds.set(own, [at]);
      }
    }
    return this.seeds.get(seed) ?? [];
  }

  private wholeAt(value: string, offset: number): Span | undefined {
    if (value.length >= SHORTEST_INSIDE_A_WORD && offset >= 0 && this.key.startsWith(value, offset))
      return { start: offset, end: offset + value.length };
    const slack = Math.floor((value.length - 1) / READ_RIGHT);
    const edgesNear = (place: number) => [0, -1, 1].map((by) => place + by).filter((at) => this.edges.has(at));
    return edgesNear(offset)
      .flatMap((start) => edgesNear(offset + value.length).map((end) => ({ start, end })))
      .find(({ start, end }) => start < end && distance(this.key.slice(start, end), value) <= slack);
  }

  /** The value is laid over the text at this offset, and the words that agree with it are joined. */
  private wordsAt(value: string, offset: number, shortest: number): Span[] {
    const [first, last] = [Math.max(0, offset), Math.min(this.key.length, offset + value.length)];
    const runs: { start: number; end: number; errors: number }[] = [];
    for (let start = first, end = first + 1; end <= last; end++) {
      if (end < last && !this.edges.has(end)) continue;
      const errors = distance(this.key.slice(start, end), value.slice(start - offset, end - offset));
      // The value's first or last characters may be joined to a word of the text, if they are many.
      const isWord = (this.edges.has(start) && this.edges.has(end)) || end - start >= SHORTEST_INSIDE_A_WORD;
      const run = runs.at(-1);
      if (isWord && errors <= (end - start) / 4) {
        if (run?.end === start) Object.assign(run, { end, errors: run.errors + errors });
        else runs.push({ start, end, errors });
      }
      start = end;
    }
    return runs.filter(({ start, end, errors }) => end - start - 2 * errors >= shortest);
  }
}

/** The text with one stand-in for each stretch that the spans cover. */
export function replaceSpans(text: string, spans: readonly Span[], standIn: string): string {
  let [written, from] = ['', -1];
  for (const { start, end } of [...spans].sort((a, b) => a.start - b.start)) {
    if (start > from) written += text.slice(Math.max(0, from), start) + standIn;
    from = Math.max(from, end);
  }
  return written + text.slice(Math.max(0, from));
}
