import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { centreOf, contains, grow } from '../../app/desktop/geometry.ts';
import { locateWithPicture } from '../../app/locate/pictures/locate-with-picture.ts';
import { cutPicture } from '../../app/screen/pictures/cut.ts';
import { greyOf, partOf } from '../../app/sight/pixels/grey.ts';
import { readScene } from '../../app/sight/read-scene.ts';
import { rangeOf } from '../../app/sight/pictures/plane.ts';
import { openReader } from '../../app/workers/reading.ts';
import { DRIFT, launchForm } from '../support/form.ts';
import { stillPictureOf } from '../support/screenshots.ts';
import { expect, test } from '../support/test.ts';
import { until } from '../support/until.ts';

let reader;

async function viewOf(bitmap) {
  return { scene: await readScene(bitmap, await (reader ??= openReader())), origin: { x: 0, y: 0 }, captionHeight: 0 };
}

async function expectFound(noun, then, box, view, wanted) {
  const picture = cutPicture(then, { aim: centreOf(box), box });
  const found = await locateWithPicture({ target: { kind: 'pictured', noun }, purpose: 'act', picture }, view);
  const isRight = found.status === 'found' && !found.disabled && contains(wanted, found.point);
  expect(isRight, JSON.stringify({ box, wanted, found })).toBe(true);
}

for (const toolkit of ['tk', 'electron'] as const) {
  test(`icons and fields are found by picture alone in ${toolkit}, after everything has changed`, async ({
    desktop,
  }) => {
    const CONTROLS = { flag: 'icon', print: 'icon', quantity: 'field' };
    async function shot(switches) {
      const form = await launchForm(desktop, toolkit, switches);
      const [bitmap, window] = [await stillPictureOf(desktop, form.windowId), await form.box()];
      const boxes = {};
      for (const name of Object.keys(CONTROLS)) {
        const box = await form.where(name);
        boxes[name] = { ...box, x: box.x - window.x, y: box.y - window.y };
      }
      await form.close();
      return { bitmap, boxes };
    }

    const then = await shot({});
    for (const change of [
      { seed: 2, scale: 1.25 },
      { seed: 3, scale: 1.5, theme: 'dark' },
    ]) {
      const now = await shot({ ...DRIFT, ...change });
      const view = await viewOf(now.bitmap);
      for (const [name, noun] of Object.entries(CONTROLS))
        await expectFound(noun, then.bitmap, then.boxes[name], view, now.boxes[name]);
    }
  });
}

/** The runs of columns that are not plain in a toolbar's band: its icons, from the left. */
function iconsIn(bitmap, y, height) {
  const isInked = (x) => rangeOf(partOf(greyOf(bitmap), { x, y, width: 1, height })) > 25;
  const runs = [];
  for (let x = 0; x < bitmap.width; x++) {
    const last = runs.at(-1);
    if (isInked(x) && last && x - last.x - last.width < 3) last.width = x - last.x + 1;
    else if (isInked(x)) runs.push({ x, y, width: 1, height });
  }
  return runs;
}

const EDITORS = [
  {
    toolkit: 'GTK',
    command: ['mousepad', '--disable-server'],
    title: 'Mousepad$',
    band: [33, 26],
    icons: 4,
    changes: [
      [2, { GDK_SCALE: '2' }],
      [1, { GTK_THEME: 'Adwaita:dark' }],
    ],
  },
  {
    toolkit: 'Qt',
    command: ['featherpad', '--standalone'],
    title: 'Untitled',
    band: [28, 22],
    icons: 2,
    changes: [
      [1.25, { QT_SCALE_FACTOR: '1.25' }],
      [1.5, { QT_SCALE_FACTOR: '1.5' }],
    ],
  },
];

for (const { toolkit, command, title, band, icons, changes } of EDITORS) {
  test(`the toolbar icons of a ${toolkit} editor are found in other looks`, async ({ desktop }) => {
    const settings = join(desktop.env.XDG_CONFIG_HOME, 'glib-2.0', 'settings');
    await mkdir(settings, { recursive: true });
    await writeFile(join(settings, 'keyfile'), '[org/xfce/mousepad/preferences/window]\ntoolbar-visible=true\n');
    async function shot(scale, env) {
      const editor = desktop.start(command[0], command.slice(1), {
        GSETTINGS_BACKEND: 'keyfile',
        NO_AT_BRIDGE: '1',
        ...env,
      });
      const window = await desktop.waitForWindow(title);
      const bitmap = await until('the toolbar to be drawn', async () => {
        const still = await stillPictureOf(desktop, window);
        return iconsIn(still, Math.round(band[0] * scale), Math.round(band[1] * scale)).length > icons && still;
      });
      await editor.stop();
      return bitmap;
    }

    const then = await shot(1, {});
    for (const [scale, env] of changes) {
      const view = await viewOf(await shot(scale, env));
      for (const box of iconsIn(then, band[0], band[1]).slice(0, icons)) {
        const wanted = grow(
          { x: box.x * scale, y: box.y * scale, width: box.width * scale, height: box.height * scale },
          2,
        );
        await expectFound('icon', then, box, view, wanted);
      }
    }
  });
}
