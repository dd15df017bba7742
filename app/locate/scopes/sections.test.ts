import { describe, expect, it } from 'vitest';
import { centreOf, contains } from '../../desktop/geometry.ts';
import { printTarget } from '../../flow/sentences/print.ts';
import { cutPicture } from '../../screen/pictures/cut.ts';
import { nameAt } from '../naming.ts';
import { locateWithPicture } from '../pictures/locate-with-picture.ts';
import { aim, Sketch } from '../testing/sketch.ts';

/** One line a node, with a dash for each level. */
function treeOf(...nodes) {
  const sketch = new Sketch();
  const boxes = nodes.map((node, row) => {
    const depth = /^-*/.exec(node)[0].length;
    return sketch.text(node.slice(depth), 30 + depth * 18, 60 + row * 20);
  });
  return { sketch, boxes };
}

const nameOf = async (sketch, box) => printTarget((await nameAt(centreOf(box), await sketch.view())).target);

describe('a parent in a tree', () => {
  const DEPOTS = ['North', '-Stock', '-Staff', 'West', 'North East', '-Stock', 'South', '-Staff', '-Stock'];

  it('tells its child from those of the others, and is matched whole', async () => {
    const { sketch, boxes } = treeOf(...DEPOTS);
    expect(await aim('Click "Stock" under "North"', sketch, boxes[1])).toBe('hit');
    expect(await aim('Click "Stock" under "South"', sketch, boxes[8])).toBe('hit');
    expect(await aim('Click "Stock" under "East"', sketch)).toBe('missing');
    expect(await nameOf(sketch, boxes[5])).toBe('the "Stock" under "North East"');
  });

  it('is never a message with a number in it', async () => {
    const { sketch, boxes } = treeOf('North', '-Stock', 'Lot 4410 has arrived.', '-Stock');
    expect(await nameOf(sketch, boxes[3])).not.toContain('4410');
  });

  it('does not reach into the next branch', async () => {
    const { sketch } = treeOf(...DEPOTS);
    expect(await aim('Click "Stock" under "West"', sketch)).toBe('missing');
    expect(await aim('Click "Staff" under "North East"', sketch)).toBe('missing');
  });

  it('is itself named by its parent where it has a namesake', async () => {
    const { sketch, boxes } = treeOf(
      'North',
      '-Spring',
      '--Stock',
      '-Autumn',
      '--Stock',
      'South',
      '-Spring',
      '--Stock',
    );
    expect(await aim('Click "Stock" under "Spring"', sketch)).toBe('ambiguous');
    expect(await nameOf(sketch, boxes[7])).toBe('the "Stock" under "Spring" under "South"');
  });

  it('is found beside another panel', async () => {
    const { sketch, boxes } = treeOf(...DEPOTS);
    for (const [row, text] of ['Notes', 'Stock', 'Opening hours'].entries()) sketch.text(text, 300, 170 + row * 20);
    expect(await aim('Click "Stock" under "South"', sketch, boxes[8])).toBe('hit');
  });

  it('is taken from the accessibility tree where the pixels show no indent', async () => {
    const { sketch, boxes } = treeOf('North', 'Stock', 'South', 'Stock');
    const node = (role, name, box, ...children) => ({ role, name, box, children, visible: true, enabled: true });
    const branch = (name, at) => node('tree item', name, boxes[at], node('tree item', 'Stock', boxes[at + 1]));
    const tree = node('tree', '', { x: 0, y: 0, width: 640, height: 400 }, branch('North', 0), branch('South', 2));
    expect(await aim('Click "Stock" under "South"', sketch)).toBe('missing');
    expect(await aim('Click "Stock" under "South"', await sketch.view({ tree }), boxes[3])).toBe('hit');
  });
});

describe('a recorded place among look-alikes', () => {
  async function recorded(...rows) {
    const { sketch, boxes } = treeOf(...rows);
    const view = await sketch.view();
    const { target, place, among } = await nameAt(centreOf(boxes[rows.lastIndexOf('Visit')]), view);
    return { target, picture: { ...cutPicture(view.scene.bitmap, { aim: place.point, box: place.box }), among } };
  }

  async function replayed(step, ...rows) {
    const { sketch, boxes } = treeOf(...rows);
    const located = await locateWithPicture({ ...step, purpose: 'act' }, await sketch.view());
    return located.status === 'found' ? boxes.findIndex((box) => contains(box, located.point)) : located.reason;
  }

  const DAYS = ['Monday', 'Call', 'Visit', 'Thursday', 'Call', 'Visit'];

  it('holds while they stand as they did, wherever that is', async () => {
    const step = await recorded(...DAYS);
    expect(printTarget(step.target)).toBe('the 2nd "Visit"');
    expect(await replayed(step, 'Week', 'Notes', ...DAYS)).toBe(7);
  });

  it('is refused when there are more of them, or when they have changed places', async () => {
    const step = await recorded(...DAYS);
    expect(await replayed(step, ...DAYS, 'Friday', 'Visit')).toContain('there were 2 then, and there are 3 now');
    expect(await replayed(step, ...DAYS.slice(3), ...DAYS.slice(0, 3))).toContain('"Thursday" stood above it');
  });

  it('is refused when the empty row that it stood in has been filled', async () => {
    const logOf = async (...rows) => {
      const sketch = new Sketch();
      const cells = sketch.table([['Day', 'Driver', 'Miles'], ['03/05/27', 'Okafor', '120'], ...rows]);
      return { view: await sketch.view(), cells };
    };
    const { view, cells } = await logOf(['03/05/27', '', '']);
    const { target, place, among } = await nameAt(centreOf(cells[2][0]), view);
    const picture = { ...cutPicture(view.scene.bitmap, { aim: place.point, box: place.box }), among };
    const statusIn = async (log) => (await locateWithPicture({ target, picture, purpose: 'act' }, log.view)).status;
    expect(await statusIn({ view })).toBe('found');
    expect(await statusIn(await logOf(['03/05/27', 'Lind', '45'], ['03/05/27', '', '']))).toBe('ambiguous');
    expect(await statusIn(await logOf(['03/05/27', 'Lind', '45'], ['04/05/27', '', '']))).toBe('ambiguous');
  });

  it('goes by the pixels of a picture that has no count', async () => {
    const older = async (...rows) => {
      const { target, picture } = await recorded(...rows);
      return { target, picture: { ...picture, among: undefined } };
    };
    const step = await older('Monday', 'Visit', 'Thursday', 'Visit');
    expect(await replayed(step, 'Monday', 'Visit', 'Thursday', 'Visit')).toBe(3);
    expect(await replayed(step, 'Monday', 'Visit', 'Tue', 'Visit', 'Thursday', 'Visit')).toContain('differ');
    const same = ['Call', 'Call', 'Visit', 'Call', 'Call', 'Visit', 'Call', 'Call'];
    expect(await replayed(await older(...same), ...same)).toContain('fits 2 of them');
  });

  it('is not asked of an ordinal that was written by hand', async () => {
    const { target, picture } = await recorded(...DAYS);
    expect(await replayed({ target }, 'Visit', ...DAYS)).toBe(3);
    expect(await replayed({ target: { ...target, ordinal: 1 }, picture }, 'Visit', ...DAYS)).toBe(0);
  });
});
