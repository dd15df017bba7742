import sharp from 'sharp';

const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const CHARACTERS = [...ASCII, ...'äöüÄÖÜßáéíóúñèçÉ¿€£…'];
const [CELL_WIDTH, MARGIN, BASELINE] = [32, 3, 15];
export const LINE_HEIGHT = 20;

export interface Glyph {
  readonly advance: number;
  /** Triples of x, y and coverage from 0 to 255. */
  readonly ink: Int16Array;
}

export interface Font {
  glyph(character: string): Glyph;
  widthOf(text: string): number;
}

/** Draws each character once in red, and beside it a green bar that shows how far it advances. */
export async function loadFont(family: string, size: number): Promise<Font> {
  const texts = ['', ...CHARACTERS].map((character, row) => {
    const escaped = character && `&#${character.codePointAt(0)};`;
    return `<text x="${MARGIN}" y="${row * LINE_HEIGHT + BASELINE}" fill="red" xml:space="preserve">${escaped}<tspan fill="lime">|</tspan></text>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${CELL_WIDTH}" height="${texts.length * LINE_HEIGHT}"
    font-family="${family}" font-size="${size}"><rect width="100%" height="100%"/>${texts.join('')}</svg>`;
  const pixels = await sharp(Buffer.from(svg)).removeAlpha().raw().toBuffer();
  const cells = texts.map((_, row) => {
    const ink: number[] = [];
    let [weight, moment] = [0, 0];
    for (let y = 0; y < LINE_HEIGHT; y++) {
      for (let x = 0; x < CELL_WIDTH; x++) {
        const at = ((row * LINE_HEIGHT + y) * CELL_WIDTH + x) * 3;
        if (pixels[at]) ink.push(x - MARGIN, y, pixels[at]);
        weight += pixels[at + 1]!;
        moment += pixels[at + 1]! * x;
      }
    }
    return { ink: Int16Array.from(ink), bar: moment / weight };
  });
  const glyphs = new Map(
    CHARACTERS.map((character, index) => {
      const { ink, bar } = cells[index + 1]!;
      return [character, { ink, advance: Math.round(bar - cells[0]!.bar) }];
    }),
  );
  const glyph = (character: string) => {
    const found = glyphs.get(character);
    if (!found) throw new Error(`The simulated desktop cannot draw "${character}".`);
    return found;
  };
  return { glyph, widthOf: (text) => [...text].reduce((width, character) => width + glyph(character).advance, 0) };
}
