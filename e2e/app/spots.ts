import type { Locator, Page } from '@playwright/test';
import type { TestDesktop } from '../support/desktop.ts';

/** Where the live view's marks are in the real window, for a window that the app opened and that tells no layout. */
export async function spotsInWindow(desktop: TestDesktop, page: Page, title: string, marks: Locator[]) {
  for (const mark of marks) await mark.waitFor();
  const facts = await desktop.run('xwininfo', ['-id', String(await desktop.waitForWindow(title))]);
  const fact = (name: string) => Number(new RegExp(`${name}: +(-?\\d+)`).exec(facts)[1]);
  // The live view shows the window with its frame, inside which the window itself lies at its relative position.
  const [left, top] = ['X', 'Y'].map(
    (axis) => fact(`Absolute upper-left ${axis}`) - fact(`Relative upper-left ${axis}`),
  );
  const picture = page.locator('.viewer-picture > img');
  const shown = await picture.boundingBox();
  const scale = (await picture.evaluate((image: HTMLImageElement) => image.naturalWidth)) / shown.width;
  const boxes = await Promise.all(marks.map((mark) => mark.boundingBox()));
  return boxes.map(({ x, y, width, height }) => ({
    x: left + (x + width / 2 - shown.x) * scale,
    y: top + (y + height / 2 - shown.y) * scale,
  }));
}
