import { contains } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { holdsCentre, unionOf } from '../../desktop/spans.ts';
import { parseSentence } from '../../flow/sentences/parse.ts';
import type { View } from '../../screen/view.ts';
import { readScene } from '../../sight/read-scene.ts';
import type { TextLine } from '../../sight/text/reading.ts';
import type { Located } from '../place.ts';
import { locateSentence } from '../sentence.ts';

const [ADVANCE, HEIGHT] = [7, 10];

interface Writing {
  level?: number;
  height?: number;
  /** By a character's position: the reader's probability for it, and its second choice. */
  doubts?: Record<number, [probability: number, other: string]>;
  /** What a closer look reads, for certain. */
  closer?: string;
}

function lineAt(text: string, x: number, y: number, { height = HEIGHT, doubts = {} }: Writing): TextLine {
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const characters = [...word].map((character, offset) => {
      const [probability, other] = doubts[index + offset] ?? [1];
      const box = { x: x + (index + offset) * ADVANCE, y, width: ADVANCE - 1, height };
      return {
        text: character,
        box,
        probability,
        alternatives: other ? [{ text: other, probability: 1 - probability }] : [],
      };
    });
    return { text: word, characters, box: unionOf(characters.map(({ box }) => box)) };
  });
  return {
    text,
    words,
    box: unionOf(words.map(({ box }) => box)),
    confidence: 1,
    sure: Object.keys(doubts).length === 0,
  };
}

/** A window drawn in greys, with a reader that knows what was written on it. */
export class Sketch {
  private readonly data: Uint8Array;
  private readonly lines: TextLine[] = [];
  private readonly closerLines: TextLine[] = [];
  closerLooks = 0;

  constructor(
    readonly width = 640,
    readonly height = 400,
    background = 240,
  ) {
    this.data = new Uint8Array(width * height * 4).fill(background);
  }

  fill(x: number, y: number, width: number, height: number, level: number): FrameBox {
    for (let row = y; row < y + height; row++)
      this.data.fill(level, (row * this.width + x) * 4, (row * this.width + x + width) * 4);
    return { x, y, width, height };
  }

  text(text: string, x: number, y: number, writing: Writing = {}): FrameBox {
    const line = lineAt(text, x, y, writing);
    for (const { box } of line.words.flatMap(({ characters }) => characters))
      this.fill(box.x + 1, y, 3, box.height, writing.level ?? 0);
    this.lines.push(line);
    this.closerLines.push(writing.closer ? lineAt(writing.closer, x, y, {}) : line);
    return line.box;
  }

  box(x: number, y: number, width = 160, height = 24, level = 255): FrameBox {
    const box = this.fill(x, y, width, height, 130);
    this.fill(x + 1, y + 1, width - 2, height - 2, level);
    return box;
  }

  /** A label at the left margin, and its box. */
  field(label: string, y: number, value = ''): FrameBox {
    const box = this.box(160, y);
    this.text(label, 20, y + 7);
    if (value) this.text(value, 166, y + 7);
    return box;
  }

  dropdown(label: string, y: number): FrameBox {
    const box = this.field(label, y, 'Standard');
    for (let row = 0; row < 4; row++) this.fill(303 + row, y + 10 + row, 9 - 2 * row, 1, 0);
    return box;
  }

  button(caption: string, x: number, y: number, writing: Writing = {}): FrameBox {
    const box = this.box(x, y, caption.length * ADVANCE + 23, 22, 222);
    this.text(caption, x + 12, y + 6, writing);
    return box;
  }

  checkbox(label: string, x: number, y: number, mark?: 'tick' | 'dash' | 'square' | 'colour'): FrameBox {
    const box = this.box(x, y, 14, 14);
    if (mark === 'dash') this.fill(x + 3, y + 6, 8, 2, 0);
    if (mark === 'square') this.fill(x + 2, y + 2, 10, 10, 120);
    for (let at = 0; mark === 'colour' && at < 12 * 12; at++)
      this.data.set([60, 90, 160], ((y + 1 + Math.floor(at / 12)) * this.width + x + 1 + (at % 12)) * 4);
    if (mark === 'tick')
      for (const [step, drop] of [6, 7, 8, 7, 6, 5, 4, 3].entries()) this.fill(x + 3 + step, y + drop, 1, 2, 0);
    if (label) this.text(label, x + 20, y + 2);
    return box;
  }

  /** Ruled rows, the first being the headings. Gives each cell's text box. */
  table(rows: (string | [string, Writing])[][], x = 20, y = 120): FrameBox[][] {
    return rows.map((cells, row) => {
      this.fill(x, y + row * 26 + 25, cells.length * 90, 1, 190);
      return cells.map((cell, column) => {
        const [text, writing] = typeof cell === 'string' ? [cell] : cell;
        const at = { x: x + 6 + column * 90, y: y + 8 + row * 26, width: 40, height: HEIGHT };
        return text ? this.text(text, at.x, at.y, writing) : at;
      });
    });
  }

  async view(more: Partial<View> = {}): Promise<View> {
    const read = async (_, { region }: { region?: FrameBox } = {}) => {
      if (!region) return this.lines;
      this.closerLooks++;
      return this.closerLines.filter(({ box }) => holdsCentre(region, box));
    };
    const scene = await readScene({ width: this.width, height: this.height, data: this.data.slice() }, { read });
    return { scene, origin: { x: 0, y: 0 }, ...more };
  }
}

export async function find(step: string, where: Sketch | View): Promise<Located> {
  const parsed = parseSentence(step);
  if (!parsed.ok) throw new Error(parsed.message);
  return locateSentence(parsed.value, where instanceof Sketch ? await where.view() : where);
}

/** `hit` when a sentence lands in the box, `wrong` when it lands elsewhere, or else how it was refused. */
export async function aim(step: string, where: Sketch | View, box?: FrameBox): Promise<string> {
  const located = await find(step, where);
  if (located.status !== 'found') return located.status;
  return box && contains(box, located.point) ? 'hit' : 'wrong';
}
