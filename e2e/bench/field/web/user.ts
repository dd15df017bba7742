import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { clerk } from '../../../support/clerk.ts';
import type { TestDesktop } from '../../../support/desktop.ts';
import { until } from '../../../support/until.ts';
import type { Kit } from './kits.ts';

/** With the dropdowns that no role marks. */
export const INPUTS = `input:not([type=hidden]), textarea, select:not([aria-hidden], [tabindex='-1']), [role=combobox], [role=spinbutton], [contenteditable=true],
  .q-select .q-field__native, .p-dropdown, .p-multiselect, .n-base-selection, .arco-select-view, [aria-haspopup=listbox]`;

export function spell(iso: string, format: string): string {
  const MMMM = new Date(iso).toLocaleString('en', { month: 'long', timeZone: 'UTC' });
  const parts = { YYYY: iso.slice(0, 4), MMMM, MM: iso.slice(5, 7), DD: iso.slice(8), D: String(Number(iso.slice(8))) };
  return format.replace(/YYYY|MMMM|MM|DD|D/g, (letters) => parts[letters]);
}

/** A clerk at a page. The DOM only tells them where things are; their input is real. */
export function webUser(desktop: TestDesktop, page: Page, kit: Partial<Kit> = {}) {
  const hands = clerk(desktop);
  const visible = (locator: Locator) => locator.filter({ visible: true });
  const text = (words: string, within: Page | Locator = page) =>
    visible(
      within
        .getByText(words, { exact: true })
        .and(page.locator(':not(option, [class*=InnerHidden], [class*=reserved-space])')),
    ).last();
  const control = (label: string) => visible(page.locator(`[data-control="${label}"]`));
  const inputOf = (label: string) => visible(control(label).locator(INPUTS)).first();

  async function corner() {
    const facts = await desktop.run('sh', ['-c', 'xwininfo -id $(xdotool getactivewindow)']);
    const [x, y, height] = ['upper-left X', 'upper-left Y', 'Height'].map((name) =>
      Number(new RegExp(`${name}: +(-?\\d+)`).exec(facts)[1]),
    );
    const inner = await page.evaluate('innerHeight');
    return { x, y: y + height - Number(inner), height: Number(inner) };
  }

  /** Scrolls to it with the wheel, and waits until it has stopped moving. */
  async function where(locator: Locator) {
    await locator.waitFor({ timeout: 8000 });
    const view = await corner();
    return until(
      `${locator} to rest in view`,
      async () => {
        const first = await locator.boundingBox();
        await sleep(120);
        const box = await locator.boundingBox();
        if (JSON.stringify(first) !== JSON.stringify(box)) return undefined;
        if (box.y >= 0 && box.y + box.height <= view.height) return { ...box, x: box.x + view.x, y: box.y + view.y };
        await hands.scroll({ x: view.x + 900, y: view.y + 350 }, box.y < 0 ? -2 : 2);
      },
      15_000,
    );
  }

  const click = async (locator: Locator) => hands.click(await where(locator));
  async function clickStart(locator: Locator) {
    const box = await where(locator);
    await hands.click({ ...box, width: Math.min(box.width, 44) });
  }

  return {
    ...hands,
    page,
    text,
    click,
    doubleClick: async (locator: Locator) => hands.doubleClick(await where(locator)),
    clickText: (words: string) => click(text(words)),
    async clickNothing() {
      const { x, y } = await corner();
      await hands.click({ x: x + 930, y: y + 600 });
    },
    enter: (label: string) => click(inputOf(label)),
    async fill(label: string, value: string) {
      await click(inputOf(label));
      await hands.type(value);
    },
    async replace(label: string, value: string) {
      await click(inputOf(label));
      await hands.press('ctrl+a');
      await hands.type(value);
    },
    async choose(label: string, ...options: string[]) {
      const isNative = await inputOf(label).evaluate((element) => element.tagName === 'SELECT');
      for (const option of options) {
        if (option === options[0] || !(await text(option).isVisible())) await click(inputOf(label));
        if (!isNative) await click(text(option));
        else await hands.type(option.slice(0, 2)).then(() => hands.press('Return'));
      }
    },
    async suggest(label: string, value: string) {
      await click(inputOf(label));
      await hands.type(value.slice(0, 3));
      await sleep(600);
      await click(text(value));
    },
    /** The date is in next month. */
    async pickDate(label: string, iso: string) {
      const { open, next, day } = kit.calendar;
      await click(open ? control(label).locator(open).last() : inputOf(label));
      await click(visible(page.locator(next)).first());
      await sleep(500);
      await click(
        visible(page.locator(day))
          .filter({ hasText: new RegExp(`^\\s*${Number(iso.slice(8))}\\s*$`) })
          .first(),
      );
    },
    async typeDate(label: string, iso: string) {
      const isSegmented = await inputOf(label).evaluate((element) => element.matches('[type=date], [role=spinbutton]'));
      await clickStart(inputOf(label));
      await hands.type(spell(iso, isSegmented ? 'MMDDYYYY' : kit.date));
    },
    /** From 1. */
    async stepTo(label: string, value: string) {
      if (!kit.stepUp) await click(inputOf(label));
      for (let at = 1; at < Number(value); at++)
        await (kit.stepUp ? click(control(label).locator(kit.stepUp)) : hands.press('Up'));
    },
    async toggle(label: string) {
      const mark = visible(control(label).locator('[role=switch], [role=checkbox], input')).first();
      const isDrawn = (await mark.count()) > 0 && (await mark.boundingBox()).width > 8;
      await click(isDrawn ? mark : text(label, control(label)));
    },
    async chooseFile(label: string, path: string) {
      await clickStart(inputOf(label));
      await desktop.waitForWindow('^Open File');
      await sleep(1200);
      await hands.type(path);
      await sleep(600);
      await hands.press('alt+o');
      await sleep(1200);
    },
    radio: (label: string, option: string) => click(text(option, control(label))),
    openRow: (key: string) =>
      click(page.locator(`[data-opens="${key}"] :is(a, button)`).filter({ visible: true }).first()),
    tool: (icon: string) => click(page.locator(`[data-tool="${icon}"] button`)),
  };
}
