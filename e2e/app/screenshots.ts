import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { installedFile } from '../../app/desktop/installation.ts';
import { startDesktop } from '../support/desktop.ts';
import { launchApp } from './app.ts';
import { tour } from './tour.ts';

/** What the user guide shows. Given a folder, the script saves every screen there instead, in both themes. A size such as 1920x1050 may follow. */
const IN_THE_GUIDE =
  'welcome live bar run-form timeline timeline-dark yaml-dark ready-steps inspector runs health-dark fix export import library-dark'.split(
    ' ',
  );

const [everything, size] = process.argv.slice(2);
const folder = everything ?? installedFile('docs', 'images');
await mkdir(folder, { recursive: true });

const desktop = await startDesktop();
const app = await launchApp(desktop);
try {
  await tour(
    desktop,
    app,
    'electron',
    async (screen, page, theme) => {
      const name = theme === 'dark' ? `${screen}-dark` : screen;
      if (!everything && !IN_THE_GUIDE.includes(name)) return;
      await sharp(await page.screenshot())
        .png({ palette: true, dither: 0, effort: 4 })
        .toFile(join(folder, `${name}.png`));
      console.log(name);
    },
    size?.split('x').map(Number),
  );
} finally {
  await app.close();
  await desktop.close();
}
