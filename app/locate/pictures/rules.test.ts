import { describe, expect, it } from 'vitest';
import { field, icon, pictured, pictureOf, rows, seek, shape, text } from './testing/drawings.ts';

describe('featureless crops', () => {
  it('refuses a faint patch that another program shows just as well', async () => {
    const box = { x: 200, y: 100, width: 60, height: 40 };
    const smudge = shape('smudge', box, '<rect x="215" y="112" width="30" height="16" fill="#e6e7e9"/>');
    const found = await seek(pictured('icon'), await pictureOf('smudge', [smudge]), [
      text(20, 230, 'Team chat'),
      smudge,
    ]);
    expect(found.outcome).toBe('missing');
  });

  it('does not take a blank field of another form for the pictured one', async () => {
    const picture = await pictureOf('field', [icon(100, 100, 'clock'), field(140, 100, 'field')]);
    expect((await seek(pictured('field'), picture, [text(40, 100, 'Message'), field(140, 100, 'other')])).outcome).toBe(
      'missing',
    );
  });
});

describe('the band through the row', () => {
  const list = (order) =>
    rows(order, (kind, y) => [icon(100, y, kind), icon(140, y, 'bin', { name: `bin of ${kind}` })]);

  it('follows a reordered row, where the square crop would stay between its old neighbours', async () => {
    const picture = await pictureOf('bin of flag', list(['clock', 'flag', 'tick', 'zoomIn']));
    expect((await seek(pictured('icon'), picture, list(['clock', 'zoomIn', 'tick', 'flag']))).outcome).toBe(
      'bin of flag',
    );
  });

  it('decides when the far end of the strip has changed', async () => {
    const withBadge = (kind) => [...list(['clock', 'flag', 'tick']), icon(20, 70, kind, { name: 'badge' })];
    const found = await seek(pictured('icon'), await pictureOf('bin of flag', withBadge('zoomIn')), withBadge('tick'));
    expect(found.outcome).toBe('bin of flag');
    expect(found.notes.join(' ')).toMatch(/Their row is/);
  });
});

describe('the label strip', () => {
  const form = (labels, values = {}) =>
    rows(labels, (label, y) => [text(20, y, label), field(260, y, `${label} field`, values[label])]);
  const recorded = () => pictureOf('Quantity field', form(['Customer', 'Quantity', 'Reference']));

  it.each([{}, { scale: 1.25 }, { scale: 1.5, theme: 'dark' }, { jpeg: 60 }])(
    'tells identical empty fields apart after a shuffle: %o',
    async (style) => {
      const shuffled = form(['Reference', 'Customer', 'Quantity'], { Customer: 'Acme', Quantity: '12' });
      expect((await seek(pictured('field'), await recorded(), shuffled, style)).outcome).toBe('Quantity field');
    },
  );

  it.each([{}, { scale: 1.25 }])('takes no other field when its own has gone: %o', async (style) => {
    expect(
      (await seek(pictured('field'), await recorded(), form(['Customer', 'Quality', 'Reference']), style)).outcome,
    ).toBe('missing');
  });
});

describe('the twin margin', () => {
  const table = (numbers) =>
    rows(numbers, (number, y) => [
      text(20, y, `Steel brackets from Leeds ${number}`),
      icon(310, y, 'bin', { name: number }),
    ]);

  it('refuses a row that wins by less than 0.02', async () => {
    const found = await seek(
      pictured('icon'),
      await pictureOf('4500027618', table(['4500027618', '4500027616'])),
      table(['4500027616', '4500027618']),
    );
    expect(found.outcome).toBe('ambiguous');
    expect(found.candidates.filter(({ lost }) => lost).length).toBeGreaterThanOrEqual(2);
  });

  it('holds far from the last place too', async () => {
    const picture = await pictureOf('flag', [icon(30, 30, 'flag')]);
    expect(
      (await seek(pictured('icon'), picture, [icon(30, 30, 'flag'), icon(440, 220, 'flag', { name: 'twin' })])).outcome,
    ).toBe('ambiguous');
  });

  it.each([{}, { scale: 1.5 }])(
    'does not take the last twin left, whose number differs by a digit: %o',
    async (style) => {
      const picture = await pictureOf('4500027618', table(['4500027618', '1234567890']));
      expect((await seek(pictured('icon'), picture, table(['4500027616']), style)).outcome).toBe('missing');
    },
  );
});

describe('the rescue on edges', () => {
  const box = { x: 200, y: 100, width: 44, height: 36 };
  const badge = (left, right) => [
    shape(
      'badge',
      box,
      `<rect x="200" y="100" width="44" height="36" fill="#888"/><circle cx="214" cy="118" r="6" fill="${left}"/><path d="M224 111h12v14z" fill="${right}"/>`,
    ),
  ];

  it('finds a button whose accent has changed from darker than its face to lighter', async () => {
    const found = await seek(
      pictured('button'),
      await pictureOf('badge', badge('#202020', '#202020')),
      badge('#202020', '#f0f0f0'),
    );
    expect(found).toMatchObject({ outcome: 'badge', degraded: true });
    expect(found.notes.at(-1)).toMatch(/compared on edges/);
  });
});
