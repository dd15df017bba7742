import type { Mutation } from './mutate.ts';

export interface Rule {
  readonly name: string;
  /** The scenarios that should go wrong without it. */
  readonly scenarios: RegExp;
  /** What switches it off. */
  readonly mutations: readonly Mutation[];
}

const replace = (file: string, name: string, body: string): Mutation => ({ file: `app/${file}`, name, body });

export const RULES: readonly Rule[] = [
  {
    name: 'A place is not a name',
    scenarios: /added-look-alike/,
    mutations: [
      replace('locate/naming.ts', 'sectionsAround', 'return [];'),
      replace('locate/pictures/ordinal.ts', 'confirmOrdinal', 'return place;'),
    ],
  },
  {
    name: 'A continued run is the same run',
    scenarios: /^continue/,
    mutations: [replace('library/continued.ts', 'continuing', 'return { earlier: { ...earlier, lost: [] } };')],
  },
];
