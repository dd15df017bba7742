import { _electron, expect } from '@playwright/test';
import type { Locator, Page } from '@playwright/test';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installedFile } from '../../app/desktop/installation.ts';
import type { TestDesktop } from '../support/desktop.ts';
import { electronArguments, electronPath } from '../support/electron.ts';
import { person } from '../support/person.ts';
import { until } from '../support/until.ts';

export type App = Awaited<ReturnType<typeof launchApp>>;

export const WAIT_MS = 90_000;
export const soon = expect.configure({ timeout: WAIT_MS });

/** The executable of a packaged build, to test that instead of dist/. */
const packaged = process.env.REPRISE_PACKAGED_APP;

const flowFile = (home: string, id: string) => join(home, 'flows', `${id}.flow.yaml`);

export async function putFlow(home: string, id: string, text: string): Promise<void> {
  await mkdir(join(home, 'flows'), { recursive: true });
  await writeFile(flowFile(home, id), text);
}

/** Starts the built app. `click`, `type` and `press` are real X events, as a person's are. */
export async function launchApp(desktop: TestDesktop, { home = desktop.home, args = [] as string[] } = {}) {
  const electron = await _electron.launch({
    executablePath: packaged ?? electronPath(),
    args: [...electronArguments(), ...(packaged ? [] : [installedFile('dist', 'main.js')]), ...args],
    env: { ...desktop.env, REPRISE_HOME: home },
    colorScheme: null,
    timeout: 2 * WAIT_MS,
  });
  const faults: string[] = [];
  function watch(page: Page) {
    page.setDefaultTimeout(WAIT_MS);
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  }
  const page = await electron.firstWindow({ timeout: 2 * WAIT_MS });
  watch(page);
  electron.on('window', watch);
  // Not by its role, which it loses while a dialog is open, as one is when the app starts with a file.
  await page.locator('main').waitFor();
  const user = person(desktop, 'instant');

  const windowIds = new Map<Page, number>();
  /** Asked once a page, and again if it fails: Electron's collector sometimes takes the inspector's answer away. */
  async function windowIdOf(shown: Page) {
    const ask = () =>
      electron
        .browserWindow(shown)
        .then((window) => window.evaluate((own) => own.getNativeWindowHandle().readUInt32LE()))
        .catch(() => undefined);
    if (!windowIds.has(shown)) windowIds.set(shown, await until("the window's id", ask));
    return windowIds.get(shown);
  }

  /** The page is the bottom of its window. */
  async function onScreen(target: Locator) {
    await target.scrollIntoViewIfNeeded();
    const id = await windowIdOf(target.page());
    const facts = await until('the window to show', async () => {
      const now = await desktop.run('xwininfo', ['-id', String(id)]);
      return now.includes('IsViewable') && now;
    });
    const [x, y, height] = ['Absolute upper-left X', 'Absolute upper-left Y', 'Height'].map((name) =>
      Number(new RegExp(`${name}: +(-?\\d+)`).exec(facts)[1]),
    );
    const box = await target.boundingBox();
    return { ...box, x: x + box.x, y: y + height - (await target.page().evaluate(() => innerHeight)) + box.y };
  }

  async function click(target: Locator) {
    await soon(target).toBeEnabled();
    if (target.page() === page) await focus();
    await user.click(await onScreen(target));
  }

  async function focus() {
    const id = String(await desktop.waitForWindow('^Reprise$'));
    if ((await desktop.run('xdotool', ['getactivewindow']).catch(() => '')) !== id)
      await desktop.run('xdotool', ['windowactivate', '--sync', id]);
  }

  return {
    electron,
    page,
    home,
    /** Errors that the pages threw or logged, a breach of the content policy among them. */
    faults,
    onScreen,
    click,
    focus,
    press: user.press,
    type: user.type,
    button: (name: string, within: Page | Locator = page) => within.getByRole('button', { name, exact: true }),
    dialog: page.getByRole('dialog'),
    cards: page.locator('.step-open'),
    flowText: (id: string) => readFile(flowFile(home, id), 'utf8'),
    bar: () => until('the control bar', () => electron.windows().find((window) => window.url().endsWith('#bar'))),

    async fill(field: Locator, text: string) {
      await click(field);
      await soon(field).toBeFocused();
      // An empty field passes Ctrl+A on to the menu, which would select all in the middle of the typing.
      if (await field.inputValue()) await user.press('ctrl+a');
      await user.type(text);
      await soon(field).toHaveValue(text);
    },

    /** The OS's file dialogs are not ours to test, so they answer at once with this file. */
    chooseFile: (file: string) =>
      electron.evaluate(({ dialog }, path) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: path });
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
      }, file),

    /** Drops a file on the window, as from a file manager. */
    async drop(file: string) {
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files: [file], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await session.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
    },

    async kill() {
      const child = electron.process();
      const ended = new Promise((resolve) => child.once('exit', resolve));
      process.kill(-child.pid, 'SIGKILL');
      await ended;
    },
    close: () => electron.close().catch(() => undefined),
  };
}
