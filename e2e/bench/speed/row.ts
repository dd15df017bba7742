/** One line of the table. */
export interface Row {
  what: string;
  Reprise: string;
  peer: string;
  ratio: string;
  target: string;
  met: boolean;
}

export const ms = (value: number) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

export function timesFaster(what: string, ourMs: number, peer: string, theirMs: number, least: number): Row {
  return {
    what,
    Reprise: ms(ourMs),
    peer: `${peer} ${ms(theirMs)}`,
    ratio: `${(theirMs / ourMs).toFixed(2)}× as fast`,
    target: `${least}×`,
    met: theirMs / ourMs >= least,
  };
}

export function timesAsLong(what: string, ourMs: number, peer: string, theirMs: number, max: number): Row {
  return {
    what,
    Reprise: ms(ourMs),
    peer: `${peer} ${ms(theirMs)}`,
    ratio: `${(ourMs / theirMs).toFixed(2)}× as long`,
    target: `${max}×`,
    met: ourMs / theirMs <= max,
  };
}
