import type { Page } from '@playwright/test';
import { INPUTS } from '../field/web/user.ts';

/** The clerk's moves as a Playwright script makes them, with its default waits and no delay between keys. */
export function domUser(page: Page) {
  const control = (label: string) => page.locator(`[data-control="${label}"]`);
  const inputOf = (label: string) => control(label).locator(INPUTS).filter({ visible: true }).first();
  const text = (words: string, within = page.locator('body')) =>
    within.getByText(words, { exact: true }).filter({ visible: true }).last();
  return {
    async fill(label: string, value: string) {
      await inputOf(label).click();
      await page.keyboard.type(value);
    },
    async choose(label: string, option: string) {
      if (await inputOf(label).evaluate((element) => element.tagName === 'SELECT'))
        return inputOf(label).selectOption(option);
      await control(label).locator('button, [role=combobox], .el-select').first().click();
      await text(option).click();
    },
    radio: (label: string, option: string) => text(option, control(label)).click(),
    toggle: (label: string) => text(label, control(label)).click(),
    clickText: (words: string) => text(words).click(),
  };
}
