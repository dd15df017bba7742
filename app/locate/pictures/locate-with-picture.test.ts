import { describe, expect, it } from 'vitest';
import { cutPicture } from '../../screen/pictures/cut.ts';
import { button, draw, field, icon, labelled, pictureOf, rows, seek, text } from './testing/drawings.ts';

const blindTo = (word) => (lines) => lines.filter(({ text }) => text !== word);

describe('words and a picture', () => {
  const buttons = (captions) => captions.map((caption, index) => button(30 + 100 * index, 120, caption));

  it('lets words carry the step in another font, theme and scale', async () => {
    const picture = await pictureOf('Submit', buttons(['Submit', 'Cancel']));
    const found = await seek(labelled('Submit'), picture, buttons(['Cancel', 'Submit']), {
      font: 'DejaVu Serif',
      theme: 'dark',
      scale: 1.25,
    });
    expect(found).toMatchObject({ outcome: 'Submit', source: 'text', degraded: false });
  });

  it("follows a parameter, and never falls back on the demonstration's value", async () => {
    const picture = await pictureOf('Acme', buttons(['Acme', 'Globex']));
    expect((await seek(labelled('Globex'), picture, buttons(['Acme', 'Globex']))).outcome).toBe('Globex');
    const absent = await seek(labelled('Initech'), picture, buttons(['Acme', 'Globex']));
    expect(absent.outcome).toBe('missing');
    expect(absent.candidates.map(({ lost }) => lost)).toContain('It looks like the picture, but it reads "Acme".');
  });

  it('finds by its picture a caption that cannot be read, unless it is a number', async () => {
    const page = buttons(['Submit', '4711']);
    expect(
      await seek(labelled('Submit'), await pictureOf('Submit', page), page, { misread: blindTo('Submit') }),
    ).toMatchObject({ outcome: 'Submit', source: 'picture', degraded: true });
    expect(
      (await seek(labelled('4712'), await pictureOf('4711', page), page, { misread: blindTo('4711') })).outcome,
    ).toBe('missing');
  });

  it('finds an icon that only a tree names, where there is no tree', async () => {
    const picture = await pictureOf('flag', [icon(30, 40, 'flag'), icon(70, 40, 'bin')]);
    const moved = [icon(30, 40, 'bin'), icon(70, 40, 'flag')];
    expect((await seek(labelled('Mark urgent', { noun: 'button' }), picture, moved, { scale: 1.25 })).outcome).toBe(
      'flag',
    );
    expect((await seek({ kind: 'id', id: 'urgent' }, picture, moved)).outcome).toBe('flag');
  });

  it("does not type into the demonstration's field when a parameter names another", async () => {
    const form = rows(['January', 'February'], (label, y) => [text(20, y, label), field(140, y, `${label} field`)]);
    expect(
      (await seek(labelled('March', { noun: 'field' }), await pictureOf('January field', form), form)).outcome,
    ).toBe('missing');
  });
});

describe('a tie between equal words', () => {
  const settings = (labels) =>
    rows(labels, (label, y) => [text(20, y, label), button(200, y, 'Change', `change ${label}`)]);

  it.each([{}, { scale: 1.25 }, { theme: 'dark' }])(
    'is broken by clearly different surroundings: %o',
    async (style) => {
      const picture = await pictureOf('change Password', settings(['Language', 'Password', 'Time zone']));
      const found = await seek(labelled('Change'), picture, settings(['Password', 'Time zone', 'Language']), style);
      expect(found.outcome).toBe('change Password');
      expect(found.candidates.map(({ lost }) => lost)).toEqual([
        undefined,
        expect.stringMatching(/Its label is/),
        expect.stringMatching(/Its label is/),
      ]);
    },
  );

  it('stands when the same row is there twice', async () => {
    const picture = await pictureOf('change Smith', settings(['Jones', 'Smith', 'Brown']));
    expect((await seek(labelled('Change'), picture, settings(['Jones', 'Smith', 'Brown', 'Smith']))).outcome).toBe(
      'ambiguous',
    );
  });

  it.each(['4500027611', 'Smith'])(
    'stands between two rows with the identifier %s, although their other cells differ',
    async (identifier) => {
      const table = (products) =>
        rows(products, (product, y) => [text(20, y, identifier), text(110, y, product), button(260, y, 'Open')]);
      const [recorded, doubled] = [table(['Copper wire']), table(['Copper wire', 'Oak panels'])];
      expect((await seek(labelled(identifier), await pictureOf(identifier, recorded), doubled)).outcome).toBe(
        'ambiguous',
      );
      const inRow = labelled('Open', { within: { kind: 'row', containing: [identifier] } });
      expect((await seek(inRow, await pictureOf('Open', recorded), doubled)).outcome).toBe('ambiguous');
    },
  );
});

describe('cutPicture', () => {
  it('keeps little around a control that speaks for itself, and the row of one that has twins', async () => {
    const alone = await pictureOf('flag', [icon(400, 100, 'flag')]);
    const twin = await pictureOf('flag', [icon(400, 100, 'flag'), icon(400, 200, 'flag', { name: 'other' })]);
    expect([alone.bitmap.width, alone.twins, twin.bitmap.width, twin.twins]).toEqual([190, undefined, 434, true]);
  });

  it('stays inside the window, and says where in it the picture was', async () => {
    const { bitmap, boxes } = await draw([icon(110, 60, 'flag')]);
    const picture = cutPicture(bitmap, {
      aim: { x: 120, y: 70 },
      box: boxes.flag,
      window: { x: 100, y: 50, width: 300, height: 200 },
    });
    expect(picture).toMatchObject({
      origin: { x: 0, y: 0 },
      aim: { x: 20, y: 20 },
      box: { x: 10, y: 10 },
      window: { width: 300, height: 200 },
    });
  });

  it.each([
    { x: 0, y: 0, width: 1, height: 1 },
    { x: 515, y: 275, width: 30, height: 30 },
    { x: 0, y: 0, width: 520, height: 280 },
  ])('cuts a picture that can be sought from any box: %o', async (box) => {
    const picture = cutPicture((await draw([])).bitmap, { aim: { x: box.x, y: box.y }, box });
    expect((await seek({ kind: 'pictured', noun: 'icon' }, picture, [icon(30, 40, 'bin')])).outcome).toBe('missing');
  });
});
