import { openWebWindow } from '../../../player/chromium.ts';
import type { TestDesktop } from '../../../support/desktop.ts';
import type { Opened, Task } from '../task.ts';
import type { Kit } from './kits.ts';
import { servePage } from './page.ts';
import { spell, webUser } from './user.ts';

export type WebTask = Pick<Task, 'name' | 'values' | 'show' | 'wanted'> & { spec: { title: string } };

export async function openInBrowser(
  desktop: TestDesktop,
  scale: number,
  site: { address: string; stored(): Promise<unknown[]>; close(): unknown },
  kit?: Kit,
): Promise<Opened> {
  const browser = await openWebWindow(desktop, { width: 1080, height: 740, scale });
  await browser.page.goto(site.address);
  await browser.page.evaluate('document.fonts.ready');
  return {
    user: webUser(desktop, browser.page, kit),
    stored: site.stored,
    close: () => browser.close().finally(site.close),
  };
}

const spellingsIn = (kit: Kit) => (value: string) => {
  if (/^\d{4}-\d\d-\d\d$/.test(value))
    return [kit.date ?? 'MM/DD/YYYY', 'MM/DD/YYYY', 'MMDDYYYY'].map((format) => spell(value, format));
  return [value, value.replace(/^(\d{3})(\d{3})(\d{4})$/, '($1) $2-$3')];
};

/** These tasks, on pages that the kit draws. */
export const drawnWith = (kit: Kit, ...tasks: WebTask[]): Task[] =>
  tasks.map(({ spec, ...task }) => ({
    ...task,
    program: kit.name,
    window: spec.title,
    packages: ['chromium'],
    spellings: spellingsIn(kit),
    open: async (desktop, scale) => openInBrowser(desktop, scale, await servePage(kit, spec), kit),
  }));
