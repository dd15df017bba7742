import koffi from 'koffi';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { belongsTo } from '../../app/desktop/window-family.ts';
import { macLimits } from './permissions.ts';
import { infoOf } from './window-list.ts';

test('the missing permission is named, with where to give it', () => {
  expect(macLimits((need) => need !== 'capture').filter((limit) => limit.blocking)).toMatchObject([
    { check: 'capture', advice: expect.stringContaining('Privacy & Security > Screen Recording') },
  ]);
});

test("a window is measured in pixels, and owns its program's sheets and menus but not its other documents", () => {
  const box = { x: -10, y: 25, width: 400.5, height: 300 };
  const listed = (id, title, layer) => infoOf({ id, pid: 7, process: 'Ledger', title, layer, alpha: 1, box }, 2);
  const [root, ...others] = [listed('1', 'May', 0), listed('2', '', 0), listed('3', '', 101), listed('4', 'June', 0)];
  expect(root).toMatchObject({ kind: 'main', box: { x: -20, y: 50, width: 801, height: 600 } });
  expect(others.map((window) => [window.kind, belongsTo(window, root, others)])).toEqual([
    ['dialog', true],
    ['popup', true],
    ['main', false],
  ]);
});

test('koffi understands every declaration', () => {
  const declarations = readFileSync(new URL('frameworks.ts', import.meta.url), 'utf8').match(
    /(?<=')\w[^'\n]+\(.*\)(?=')/g,
  );
  expect(declarations.length).toBeGreaterThan(35);
  for (const declaration of declarations) expect(() => koffi.proto(declaration), declaration).not.toThrow();
});
