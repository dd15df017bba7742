import { expect, test } from 'vitest';
import { filmOf, shadeOf } from '../../testing/film.ts';
import { mayBeStale, shotUnder } from './aim.ts';
import { CompileContext } from '../context.ts';

const list = { id: 'list', kind: 'popup', box: { x: 0, y: 10, width: 20, height: 20 } };
const point = { x: 10, y: 20 };
const click = (at) => ({ kind: 'click', at, aimedAt: at, point, button: 'left', modifiers: [], count: 1 });
const PICKED_THEN_CHECKED = [{ list: { openedAt: 500, pickedAt: 1000 } }, { responds: true }];
/** Each shade stands for other words at the point. */
const differences = (a, b) => (shadeOf(a) === shadeOf(b) ? [] : [list.box]);
const shotReader = { changes: differences, appeared: async (a, b) => differences(a, b).map((box) => ({ box })) };

/** The take of a click at 2000, half a second after the one before. */
function takeOf(looks, earlier) {
  return new CompileContext({ screencast: filmOf(looks), shotReader }, [click(2000)], 0, earlier, click(1500), true);
}

test.each([
  ['the camera stalled', [], 100],
  ['the program went on showing it', [[1700, 3, list]], 100],
  ['only its pixels were left as the camera stalled', [[1020, 2]], 100],
  ['it was seen closed', [[1200, 3]], 1200],
  [
    'it was opened again',
    [
      [1200, 3],
      [1700, 4, list],
    ],
    1700,
  ],
])('a click two actions after a pick lands on what was really there, when %s', async (_, since, at) => {
  const context = takeOf([[100, 1], [700, 2, list], ...since, [2100, 9]], PICKED_THEN_CHECKED);
  expect(await shotUnder(context, click(2000))).toMatchObject({ at });
});

test.each([
  [1400, true],
  [1900, false],
])(
  'a click is in doubt only when the camera last looked before the action before it (%i)',
  async (lastLook, inDoubt) => {
    const context = takeOf(
      [
        [100, 1],
        [lastLook, 1],
        [2100, 2],
      ],
      [{ responds: true }],
    );
    expect(await mayBeStale(context, click(2000), { kind: 'label', label: 'Open' })).toBe(inDoubt);
  },
);
