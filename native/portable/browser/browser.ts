import type { Browser, CDPSession, Page } from 'puppeteer-core';
import type { BrowserPort, BrowserRequest } from '../../../app/desktop/browser.ts';
import { messageOf, RepriseError } from '../../../app/desktop/errors.ts';
import { COMMON_SWITCHES, findBrowser } from './installed.ts';

const START_MS = 60_000;

async function launch({ preferred, profile }: BrowserRequest): Promise<Browser> {
  const executablePath = findBrowser(preferred);
  const puppeteer = await import('puppeteer-core');
  try {
    return await puppeteer.launch({
      executablePath,
      userDataDir: profile,
      // A debugging port would let any local program drive the browser.
      pipe: true,
      headless: false,
      defaultViewport: null,
      timeout: START_MS,
      handleSIGINT: false,
      env: { ...process.env, ACCESSIBILITY_ENABLED: '1' },
      args: [
        '--force-renderer-accessibility',
        '--disable-domain-reliability',
        '--hide-crash-restore-bubble',
        ...COMMON_SWITCHES,
      ],
    });
  } catch (error) {
    throw new RepriseError('SYSTEM', `${executablePath} did not start: ${messageOf(error).split('\n')[0]}`, {
      cause: error,
    });
  }
}

interface OpenTab {
  readonly id: string;
  readonly page: Page;
  readonly session: CDPSession;
}

export function openBrowser(): BrowserPort & { close(): Promise<void> } {
  let running: Promise<Browser | undefined> = Promise.resolve(undefined);
  const known = new WeakMap<Page, OpenTab>();

  async function connected(): Promise<Browser | undefined> {
    const browser = await running;
    return browser?.connected ? browser : undefined;
  }

  async function adopt(page: Page): Promise<OpenTab> {
    const adopted = known.get(page);
    if (adopted) return adopted;
    const session = await page.createCDPSession();
    const tab = { id: (await session.send('Target.getTargetInfo')).targetInfo.targetId, page, session };
    known.set(page, tab);
    return tab;
  }

  async function openTabs(): Promise<OpenTab[]> {
    return Promise.all(((await (await connected())?.pages()) ?? []).map(adopt));
  }

  async function tabOf(id: string): Promise<OpenTab> {
    const tab = (await openTabs()).find((open) => open.id === id);
    if (!tab) throw new RepriseError('WINDOW_NOT_FOUND', 'The tab has been closed.');
    return tab;
  }

  return {
    async start(request) {
      const starting = connected().then((browser) => browser ?? launch(request));
      running = starting.catch(() => undefined);
      return (await starting).process()?.pid ?? 0;
    },
    async tabs() {
      // The browser answers this itself, so a page that hangs cannot hold it up.
      const answers = await Promise.all((await openTabs()).map(({ session }) => session.send('Target.getTargetInfo')));
      return answers.map(({ targetInfo: { targetId, title, url } }) => ({ id: targetId, title, url }));
    },
    async openTab() {
      const browser = await connected();
      if (!browser) throw new RepriseError('WINDOW_NOT_FOUND', 'The browser has been closed.');
      return (await adopt(await browser.newPage())).id;
    },
    async closeTab(id) {
      await (await openTabs()).find((tab) => tab.id === id)?.page.close();
    },
    async showTab(id) {
      await (await tabOf(id)).page.bringToFront();
    },
    async navigate(id, url, timeoutMs) {
      await (await tabOf(id)).page.goto(url, { timeout: timeoutMs, waitUntil: 'load' });
    },
    async evaluate(id, script, timeout) {
      const request = { expression: script, awaitPromise: true, returnByValue: true, userGesture: true, timeout };
      const { result, exceptionDetails: fault } = await (
        await tabOf(id)
      ).session.send('Runtime.evaluate', request, { timeout });
      if (!fault) return result.value as unknown;
      throw new RepriseError(
        'SYSTEM',
        `The script failed: ${(fault.exception?.description ?? fault.text).split('\n')[0]}`,
      );
    },
    async close() {
      await (await connected())?.close();
    },
  };
}
