import { areaOf, bottomOf, grow, intersection } from '../../desktop/geometry.ts';
import type { FrameBox } from '../../desktop/geometry.ts';
import { oncePer } from '../../desktop/once.ts';
import { middleX, middleY, overlapX, overlapY, shareIn } from '../../desktop/spans.ts';
import { clustered, marksOf, stencilOf } from './marks.ts';
import type { Stencil } from './marks.ts';
import type { Page } from './page.ts';

export type Operator = '−' | '=' | '÷' | '+' | '×' | '.';

const isBar = ({ width, height }: FrameBox): boolean => width >= 3 && width >= height * 2;
const isDot = ({ width, height }: FrameBox): boolean => Math.abs(width - height) <= Math.max(1, width * 0.35);

/** Each ink pixel's place, from -1 to 1 about the centre. */
const spread = ({ box, ink }: Stencil): (readonly [number, number])[] =>
  ink.map(([x, y]) => [((x + 0.5 - middleX(box)) * 2) / box.width, ((y + 0.5 - middleY(box)) * 2) / box.height]);

function crossOf(stencil: Stencil): Operator | undefined {
  const { width, height } = stencil.box;
  if (width < 5 || height < 5 || width > height * 1.35 || height > width * 1.35) return undefined;
  if (stencil.ink.length > width * height * 0.68) return undefined;
  const points = spread(stencil);
  const tolerance = 0.2 + 1.2 / width;
  const mostly = (test: (x: number, y: number) => boolean): boolean =>
    points.filter(([x, y]) => test(Math.abs(x), Math.abs(y))).length >= points.length * 0.94;
  const reaches = (...tips: (readonly [number, number])[]): boolean =>
    tips.every(([tipX, tipY]) => points.some(([x, y]) => Math.hypot(x - tipX, y - tipY) <= tolerance));
  if (mostly((x, y) => Math.min(x, y) <= tolerance) && reaches([0, 0], [-0.9, 0], [0.9, 0], [0, -0.9], [0, 0.9]))
    return '+';
  const diagonal = mostly((x, y) => Math.abs(x - y) <= tolerance * 1.5);
  return diagonal && reaches([0, 0], [-0.8, -0.8], [0.8, -0.8], [-0.8, 0.8], [0.8, 0.8]) ? '×' : undefined;
}

export function operatorOf(stencil: Stencil, unit: number): Operator | undefined {
  const [first, second, third, ...more] = stencil.parts;
  if (!first || more.length > 0) return undefined;
  if (!second) {
    const solid = stencil.ink.length >= areaOf(first) * 0.7;
    if (solid && isBar(first) && first.height <= unit * 0.4 && first.width <= unit * 2.2) return '−';
    return solid && isDot(first) && first.width <= unit * 0.4 ? '.' : crossOf(stencil);
  }
  const centred = stencil.parts.every((part) => Math.abs(middleX(part) - middleX(stencil.box)) <= 1.5);
  if (!centred || second.y < bottomOf(first) || !isBar(second)) return undefined;
  if (!third) return isBar(first) && Math.abs(first.width - second.width) <= 2 ? '=' : undefined;
  return [first, third].every((dot) => isDot(dot) && dot.width <= second.width * 0.5) ? '÷' : undefined;
}

/** Whether a glyph is a triangle or chevron, and which way it points. */
export function arrowOf({ box, ink }: Stencil): 'up' | 'down' | undefined {
  if (box.width < 5 || box.height < 2 || box.width < box.height * 1.1 || box.width > box.height * 3) return undefined;
  const rowAt = (row: number): { width: number; offset: number } => {
    const xs = ink.filter(([, y]) => y === row).map(([x]) => x);
    const [left, right] = [Math.min(...xs), Math.max(...xs) + 1];
    return { width: (right - left) / box.width, offset: Math.abs((left + right) / 2 - middleX(box)) / box.width };
  };
  const [top, bottom] = [rowAt(box.y), rowAt(bottomOf(box) - 1)];
  if (top.width >= 0.7 && bottom.width <= 0.5 && bottom.offset <= 0.17) return 'down';
  return bottom.width >= 0.7 && top.width <= 0.5 && top.offset <= 0.17 ? 'up' : undefined;
}

export interface Sign {
  readonly operator: Operator;
  readonly box: FrameBox;
}

/** The operators that stand alone, as on keys: not those in `M+` or `-12`. */
export const signsOf = oncePer((page: Page): readonly Sign[] => {
  const { unit, luma, lines } = page;
  const inPhrase = (mark: FrameBox): boolean =>
    lines.some(
      ({ box, text }) => text.length > 1 && box.width > mark.width + unit * 0.5 && shareIn(grow(box, 1), mark) > 0.5,
    );
  const marks = marksOf(page).filter((mark) => mark.width <= 3 * unit && mark.height <= 3 * unit);
  const loose = marks.filter((mark) => !inPhrase(mark));
  const holdsAnother = (mark: FrameBox): boolean =>
    mark.height > unit * 1.2 && loose.some((other) => other !== mark && shareIn(grow(mark, -2), other) === 1);
  const glyphs = loose.filter((mark) => !holdsAnother(mark));
  return clustered(glyphs, 1, unit * 0.45).flatMap((cluster) => {
    const crowded = glyphs.some(
      (other) =>
        !intersection(other, cluster) &&
        overlapX(other, cluster) > -unit * 0.4 &&
        overlapY(other, cluster) > -unit * 0.3 &&
        areaOf(other) > 2,
    );
    const stencil = crowded ? undefined : stencilOf(luma, cluster);
    const operator = stencil && operatorOf(stencil, unit);
    return operator ? [{ operator, box: stencil.box }] : [];
  });
});
