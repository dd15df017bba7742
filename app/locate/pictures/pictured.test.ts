import { describe, expect, it } from 'vitest';
import { field, icon, pictured, pictureOf, rows, seek, shape, text } from './testing/drawings.ts';

const toolbar = (kinds, options = {}) => kinds.map((kind, index) => icon(30 + 38 * index, 40, kind, options[kind]));
const STYLES = [
  {},
  { scale: 0.75 },
  { scale: 1.25 },
  { scale: 1.5 },
  { scale: 2 },
  { theme: 'dark' },
  { jpeg: 40 },
  { scale: 1.25, theme: 'dark', jpeg: 70 },
];

describe('an icon', () => {
  const recorded = () => pictureOf('zoomIn', toolbar(['flag', 'zoomIn', 'zoomOut', 'bin']));

  it.each(STYLES)('is found among moved neighbours: %o', async (style) => {
    expect(
      (await seek(pictured('icon'), await recorded(), toolbar(['bin', 'zoomOut', 'flag', 'zoomIn']), style)).outcome,
    ).toBe('zoomIn');
  });

  it.each(STYLES)('is not mistaken for a look-alike in its place: %o', async (style) => {
    const found = await seek(pictured('icon'), await recorded(), toolbar(['flag', 'zoomOut', 'bin']), style);
    expect(found.outcome).toBe('missing');
    expect(found.candidates[0].lost).toMatch(/by a line or a mark/);
  });

  it('is found at half the size', async () => {
    const picture = await pictureOf('flag', toolbar(['flag', 'bin']), { scale: 2 });
    expect((await seek(pictured('icon'), picture, toolbar(['bin', 'flag']))).outcome).toBe('flag');
  });

  it('is found in another accent', async () => {
    const picture = await pictureOf('flag', toolbar(['flag', 'bin'], { flag: { colour: '#2458c5' } }));
    expect(
      (await seek(pictured('icon'), picture, toolbar(['bin', 'flag'], { flag: { colour: '#e07b00' } }))).outcome,
    ).toBe('flag');
  });

  it('is not mistaken for the twin of another colour that stood beside it', async () => {
    const [green, red] = [
      icon(100, 40, 'flag', { colour: '#15803d' }),
      icon(300, 140, 'flag', { name: 'red', colour: '#c81e1e' }),
    ];
    expect((await seek(pictured('icon'), await pictureOf('flag', [green, red]), [red])).outcome).toBe('missing');
  });

  it('is reported as disabled when it is greyed out, even if a twin elsewhere is not', async () => {
    const greyed = toolbar(['flag', 'zoomIn', 'zoomOut', 'bin'], { zoomIn: { opacity: 0.4 } });
    expect((await seek(pictured('icon'), await recorded(), greyed)).outcome).toBe('disabled zoomIn');
    expect(
      (await seek(pictured('icon'), await recorded(), [...greyed, icon(400, 200, 'zoomIn', { name: 'twin' })])).outcome,
    ).toBe('disabled zoomIn');
  });

  it('wins over a greyed-out look-alike', async () => {
    const things = [icon(300, 120, 'zoomIn', { name: 'greyed', opacity: 0.4 }), icon(60, 200, 'zoomIn')];
    expect((await seek(pictured('icon'), await recorded(), things)).outcome).toBe('zoomIn');
  });

  it('is found when it is one solid shape with no frame', async () => {
    const stop = (x) =>
      shape('stop', { x, y: 60, width: 14, height: 14 }, `<rect x="${x}" y="60" width="14" height="14" fill="#222"/>`);
    expect(
      (await seek(pictured('icon'), await pictureOf('stop', [stop(80)]), [stop(300)], { scale: 1.5 })).outcome,
    ).toBe('stop');
  });

  it('is found unchanged on a dark background when it is painted', async () => {
    const face =
      '<rect x="100" y="60" width="20" height="22" fill="#3b6fb5"/><path d="M104 62h12v8h-12z" fill="#fff"/><path d="M106 74h8v8h-8z" fill="#123"/>';
    const disk = [shape('disk', { x: 100, y: 60, width: 20, height: 22 }, face)];
    const found = await seek(pictured('icon'), await pictureOf('disk', disk), disk, { theme: 'dark' });
    expect([found.outcome, found.notes.at(-1)]).toEqual(['disk', expect.stringMatching(/another background/)]);
  });

  it('is found, and not disabled, when it is white on a grey button in a window that kept its size', async () => {
    const box = { x: 100, y: 60, width: 32, height: 22 };
    const button = (face, ink) => [
      shape(
        'bin',
        box,
        `<rect x="100" y="60" width="32" height="22" fill="${face}"/><path d="M110 67h12M112 67l1 10h6l1-10M114 65h4" fill="none" stroke="${ink}" stroke-width="2"/>`,
      ),
    ];
    const window = { x: 0, y: 0, width: 520, height: 280 };
    const picture = await pictureOf('bin', button('#efefef', '#000'));
    expect(
      (await seek(pictured('icon'), picture, button('#6b6b6b', '#fff'), { scale: 1.25, theme: 'dark', window }))
        .outcome,
    ).toBe('bin');
  });

  it('keeps its ring when its box is tight', async () => {
    const box = { x: 100, y: 60, width: 24, height: 24 };
    const plus = shape('plus', box, '<path d="M108 72h8M112 68v8" stroke="#222" stroke-width="2"/>');
    const ring = shape('ring', box, '<circle cx="112" cy="72" r="11" fill="none" stroke="#222" stroke-width="2"/>');
    expect((await seek(pictured('icon'), await pictureOf('ring', [plus, ring]), [plus])).outcome).toBe('missing');
  });

  it('gives away the scale of a resized window, which the run keeps', async () => {
    const scaleHint = {};
    const window = { x: 0, y: 0, width: 500, height: 400 };
    const found = await seek(pictured('icon'), await recorded(), toolbar(['flag', 'zoomIn', 'zoomOut', 'bin']), {
      scale: 1.5,
      window,
      scaleHint,
    });
    expect([found.outcome, scaleHint.scale]).toEqual(['zoomIn', 1.5]);
  });
});

describe('an icon in a row', () => {
  const table = (numbers) =>
    rows(numbers, (number, y) => [
      text(20, y, number),
      text(150, y, 'Copper wire'),
      icon(280, y, 'flag', { name: `flag ${y}` }),
      icon(320, y, 'bin', { name: `bin ${y}` }),
    ]);
  const recorded = () => pictureOf('bin 30', table(['4500027611', '4500027617', '4500027614']));

  it.each([{}, { scale: 1.5, theme: 'dark' }])(
    'follows a parameter to a row that the picture does not show: %o',
    async (style) => {
      const found = await seek(
        pictured('icon', '4500027614'),
        await recorded(),
        table(['4500027611', '4500027614', '4500027617']),
        style,
      );
      expect(found.outcome).toBe('bin 70');
    },
  );

  it('is not found in a near twin of its row', async () => {
    expect(
      (await seek(pictured('icon', '4500027611'), await recorded(), table(['4500027671', '4500027617']))).outcome,
    ).toBe('missing');
  });

  it('is refused when its row is doubled, although one has the old neighbours', async () => {
    const doubled = table(['4500027611', '4500027617', '4500027614', '4500027611']);
    expect((await seek(pictured('icon', '4500027611'), await recorded(), doubled)).outcome).toBe('ambiguous');
  });
});

describe('a field with no label', () => {
  const form = (labels) =>
    rows(labels, (label, y) => [...(label ? [text(20, y, label)] : []), field(140, y, label || 'unlabelled')]);

  it.each([{}, { scale: 1.25 }, { theme: 'dark' }])(
    'is found among shuffled fields that have one: %o',
    async (style) => {
      const picture = await pictureOf('unlabelled', form(['Street', '', 'Town', 'Country']));
      expect((await seek(pictured('field'), picture, form(['Town', 'Country', 'Street', '']), style)).outcome).toBe(
        'unlabelled',
      );
    },
  );

  it.each([{}, { scale: 1.5 }])('is found beside a field that now holds other text: %o', async (style) => {
    const address = (zip, order) =>
      rows(order, (label, y) => [
        text(20, y, label),
        field(110, y, `${label} first`, zip, 90),
        field(210, y, `${label} second`),
      ]);
    const picture = await pictureOf('Billing second', address('10115', ['Billing', 'Delivery']));
    expect((await seek(pictured('field'), picture, address('8001', ['Delivery', 'Billing']), style)).outcome).toBe(
      'Billing second',
    );
  });
});
