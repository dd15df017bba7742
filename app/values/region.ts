export type DecimalMark = '.' | ',';

/** How the user writes what can be read two ways, such as `1,234` and `01/02/2027`. */
export interface Region {
  readonly decimal: DecimalMark;
  readonly monthFirst: boolean;
}

export function regionOf(locale?: string): Region {
  const order = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
  return {
    decimal: new Intl.NumberFormat(locale).format(0.5).includes(',') ? ',' : '.',
    monthFirst: order.indexOf('month') < order.indexOf('day'),
  };
}

let own: Region | undefined;

export const userRegion = (): Region => (own ??= regionOf());
