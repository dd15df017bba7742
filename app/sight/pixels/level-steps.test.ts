import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stepsBetween, stepsIn } from './level-steps.ts';

const SEEDED = { seed: 11, numRuns: 40 };
const placesWhere = (length, holds) => Array.from({ length }, (_, at) => at).filter(holds);

test('steps are those that a plain loop finds, also across the pieces of a long picture', () => {
  const sizes = fc.record({ width: fc.constantFrom(1, 7, 333, 40_000), length: fc.constantFrom(0, 17, 999, 70_001) });
  const pattern = fc.uint8Array({ minLength: 1, maxLength: 50 });
  fc.assert(
    fc.property(sizes, pattern, fc.integer({ min: 1, max: 255 }), ({ width, length }, levels, least) => {
      const data = Uint8Array.from({ length }, (_, at) => levels[(at >> 2) % levels.length]);
      const steep = (at, back) => at >= back && Math.abs(data[at] - data[at - back]) >= least;
      const found = [...stepsIn(data, least, 1, width)].filter((at) => at > 0);
      expect(found.join()).toBe(placesWhere(length, (at) => steep(at, 1) || steep(at, width)).join());
    }),
    SEEDED,
  );
});

test('two rows differ where a plain loop says so', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 70, size: 'max' }), fc.integer({ min: 1, max: 255 }), (a, least) => {
      const b = a.toReversed();
      expect([...stepsBetween(a, b, least)]).toEqual(placesWhere(a.length, (at) => Math.abs(a[at] - b[at]) >= least));
    }),
    SEEDED,
  );
});
