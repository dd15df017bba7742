import type { Size } from '../../desktop/geometry.ts';

/** The ratios between the usual display scales, with steps between them where they lie far apart. */
const LADDER = [
  1 / 2,
  4 / 7,
  5 / 8,
  2 / 3,
  5 / 7,
  3 / 4,
  4 / 5,
  5 / 6,
  7 / 8,
  0.9,
  1,
  1.1,
  7 / 6,
  1.2,
  1.25,
  4 / 3,
  1.4,
  1.5,
  1.6,
  1.75,
  1.875,
  2,
];
/** Icons come in fixed sizes, so they may be this many times off their window's scale. */
const ICON_LEEWAY = 1.35;

export const timesApart = (a: number, b: number): number => Math.max(a / b, b / a);
export const scalesNear = (scale: number, times: number): number[] =>
  LADDER.filter((step) => timesApart(step, scale) <= times).sort((a, b) => timesApart(a, scale) - timesApart(b, scale));

export interface Scales {
  /** What the run has learned and what the window's size suggests, or else the recording's own. */
  readonly likely: readonly number[];
  readonly others: readonly number[];
}

export function scalesToTry(then: Size, now: Size, known: number | undefined): Scales {
  const [across, down] = [now.width / then.width, now.height / then.height];
  const [suggested] = timesApart(across, down) < 1.12 ? scalesNear(across, 1.03) : [];
  const likely = [...new Set([known, suggested ?? known ?? 1].filter((scale) => scale !== undefined))];
  const others = new Set([1, ...scalesNear(likely[0] ?? 1, known === undefined ? Infinity : ICON_LEEWAY)]);
  return { likely, others: [...others].filter((scale) => !likely.includes(scale)) };
}
