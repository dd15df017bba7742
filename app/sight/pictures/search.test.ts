import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { boundsOf } from '../../desktop/geometry.ts';
import { greyOf, partOf } from '../pixels/grey.ts';
import { correlate, likenessOf } from './correlate.ts';
import { edgesOf, halfOf } from './plane.ts';
import { search } from './search.ts';

const planeOf = (width, height, level) => ({
  width,
  height,
  data: Uint8Array.from({ length: width * height }, (_, at) => level(at % width, Math.floor(at / width))),
});
const noise = (seed) => (x, y) =>
  (Math.imul(Math.imul(x + seed, 374761393) ^ Math.imul(y + 7, 668265263), 1274126177) >>> 13) & 255;
const clamped = ({ width, height, data }, x, y) =>
  data[Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x))];
const planes = fc
  .tuple(fc.integer({ min: 8, max: 45 }), fc.integer({ min: 8, max: 20 }), fc.nat(999))
  .map(([width, height, seed]) => planeOf(width, height, noise(seed)));
const quickly = { seed: 1, numRuns: 25 };

function pasted(template, corners, turn = (level) => level) {
  return planeOf(300, 200, (x, y) => {
    const corner = corners.find(
      (at) => x >= at.x && y >= at.y && x < at.x + template.width && y < at.y + template.height,
    );
    return turn(corner ? clamped(template, x - corner.x, y - corner.y) : 240);
  });
}

describe('the kernels', () => {
  it('weigh red, green and blue as the eye does, and ignore alpha', () => {
    const data = Uint8Array.of(255, 0, 0, 0, 0, 255, 0, 9, 0, 0, 255, 255, 255, 255, 255, 255, 90, 90, 90, 1);
    expect([...greyOf({ width: 5, height: 1, data }).data]).toEqual([76, 149, 28, 255, 90]);
  });

  it('halve and find edges as the plain formulas do', () => {
    const sum = (weights, from, level) =>
      weights.reduce((total, weight, index) => total + weight * level(from + index), 0);
    const filter = (plane, across, down, x, y) =>
      sum(down, y - 1, (v) => sum(across, x - 1, (u) => clamped(plane, u, v)));
    const property = fc.property(planes, (plane) => {
      expect(halfOf(plane)).toEqual(
        planeOf(
          plane.width >> 1,
          plane.height >> 1,
          (x, y) => (filter(plane, [1, 3, 3, 1], [1, 3, 3, 1], 2 * x, 2 * y) + 32) >> 6,
        ),
      );
      const strength = (x, y) => {
        const gradients = [filter(plane, [-1, 0, 1], [1, 2, 1], x, y), filter(plane, [1, 2, 1], [-1, 0, 1], x, y)].map(
          Math.abs,
        );
        return Math.min(255, (Math.max(...gradients) + (Math.min(...gradients) >> 1)) >> 2);
      };
      expect(edgesOf(plane)).toEqual(planeOf(plane.width, plane.height, strength));
    });
    fc.assert(property, quickly);
  });

  it('correlate as the plain formula does, at every position', () => {
    const property = fc.property(planes, fc.integer({ min: 3, max: 20 }), (plane, wanted) => {
      const template = planeOf(Math.min(wanted, plane.width), 5, noise(wanted));
      const { data, width } = correlate(plane, boundsOf(plane), template);
      const errors = data.map((score, at) =>
        Math.abs(
          score -
            likenessOf(partOf(plane, { ...boundsOf(template), x: at % width, y: Math.floor(at / width) }), template),
        ),
      );
      expect(Math.max(...errors)).toBeLessThan(1e-4);
    });
    fc.assert(property, quickly);
  });
});

describe('search', () => {
  const blocks = planeOf(64, 32, (x, y) => noise(3)(x >> 3, y >> 3));
  const stripes = planeOf(22, 22, (x, y) => (x > 2 && x < 12 + (y % 8) && y % 4 < 2 ? 20 : 240));
  const corners = (matches) =>
    matches
      .filter(({ score }) => score > 0.999)
      .map(({ box: { x, y } }) => ({ x, y }))
      .sort((a, b) => a.x - b.x);

  it.each([
    ['blocks', blocks],
    ['fine stripes', stripes],
  ])('finds every copy of %s, at any position and at the borders', (_, template) => {
    const property = fc.property(fc.nat(60), fc.nat(200 - template.height), (x, y) => {
      const copies = [
        { x, y },
        { x: 300 - template.width, y: 200 - template.height },
      ];
      expect(corners(search(pasted(template, copies), template, { least: 0.8 }))).toEqual(copies);
    });
    fc.assert(property, quickly);
  });

  it('finds inverted contrast only when asked to', () => {
    const negative = pasted(blocks, [{ x: 41, y: 77 }], (level) => 255 - level);
    expect(search(negative, blocks, { least: 0.8 })).toEqual([]);
    expect(search(negative, blocks, { least: 0.8, eitherContrast: true })).toMatchObject([
      { box: { x: 41, y: 77 }, inverted: true },
    ]);
  });

  it('keeps to its region', () => {
    const plane = pasted(blocks, [
      { x: 10, y: 10 },
      { x: 151, y: 101 },
    ]);
    expect(corners(search(plane, blocks, { least: 0.8, region: { x: 141, y: 91, width: 400, height: 60 } }))).toEqual([
      { x: 151, y: 101 },
    ]);
    expect(search(plane, blocks, { least: 0.8, region: { x: 10, y: 10, width: 63, height: 60 } })).toEqual([]);
  });

  it('finds a featureless template nowhere, not even where it was cut', () => {
    const faint = planeOf(40, 40, (x) => 230 + (x >> 2));
    expect(search(pasted(faint, [{ x: 50, y: 50 }]), faint, { least: 0.8 })).toEqual([]);
  });
});
