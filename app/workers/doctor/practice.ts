import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { COMMON_SWITCHES, findBrowser } from '../../../native/portable/browser/installed.ts';
import type { Desktop } from '../../desktop/desktop.ts';
import { installedFile } from '../../desktop/installation.ts';
import type { WindowInfo } from '../../desktop/windows.ts';
import { waitFor } from '../wait-for.ts';

export const PRACTICE_TITLE = 'Order Desk self-test';
const OPEN_TIMEOUT_MS = 60_000;
const CLOSE_TIMEOUT_MS = 5_000;

/** How to start Order Desk with these switches. */
export type PracticeStarter = (
  switches: readonly string[],
  folder: string,
) => Promise<{ readonly command: string; readonly args: readonly string[]; readonly close?: () => void }>;

type Order = Readonly<Record<string, unknown>>;

interface Recorded {
  readonly event: string;
  readonly field?: string;
  readonly value?: string;
  readonly order?: Order;
}

/** The command has no Electron, so it shows the same page in a browser with a profile of its own. */
export const inBrowser: PracticeStarter = async (switches, folder) => {
  const command = findBrowser();
  const { servePage } = (await import(pathToFileURL(installedFile('dist', 'order-desk', 'serve.js')).href)) as {
    servePage: (switches: readonly string[]) => Promise<{ url: string; close: () => void }>;
  };
  const { url, close } = await servePage(switches);
  const args = [
    `--app=${url}`,
    `--user-data-dir=${join(folder, 'browser')}`,
    '--window-size=920,580',
    // No sign-in, no offer to translate or to save a password, and no request of the browser's own.
    '--guest',
    '--no-first-run',
    '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--disable-features=Translate',
    '--test-type',
    ...COMMON_SWITCHES,
  ];
  return { command, args, close };
};

/** The practice window, and its own record of what reached it. */
export class Practice {
  private id?: string;
  private stopServing?: () => void;

  constructor(
    private readonly desktop: Desktop,
    private readonly folder: string,
  ) {}

  async open(starter: PracticeStarter, signal: AbortSignal): Promise<WindowInfo> {
    const { windows, programs } = this.desktop;
    const switches = [`--title=${PRACTICE_TITLE}`, '--rows=4', `--record=${this.record}`, `--profile=${this.folder}`];
    const older = await windows.list();
    const { command, args, close } = await starter(switches, this.folder);
    this.stopServing = close;
    await programs.launch({ command, args: [...args, '--force-renderer-accessibility'] });
    const isOurs = ({ id, title }: WindowInfo) => title.includes(PRACTICE_TITLE) && !older.some((old) => old.id === id);
    const isReady = async () => {
      this.id = (await windows.list()).find(isOurs)?.id;
      return this.id !== undefined && (await this.events()).length > 0;
    };
    if (!(await waitFor(isReady, OPEN_TIMEOUT_MS, { signal })))
      throw new Error(this.id ? 'The practice window opened, and drew nothing.' : 'No practice window appeared.');
    return this.window();
  }

  async window(): Promise<WindowInfo> {
    const window = (await this.desktop.windows.list()).find(({ id }) => id === this.id);
    if (!window) throw new Error('The practice window was closed.');
    return window;
  }

  /** Each text that the field has held, in order. */
  async textsOf(field: string): Promise<string[]> {
    return (await this.events()).flatMap((line) =>
      line.event === 'typed' && line.field === field ? (line.value ?? '') : [],
    );
  }

  async savedOrders(): Promise<Order[]> {
    return (await this.events()).flatMap(({ event, order }) => (event === 'saved' && order ? [order] : []));
  }

  async close(): Promise<void> {
    const { id, desktop } = this;
    try {
      if (id === undefined) return;
      await desktop.windows.close(id);
      await waitFor(async () => (await desktop.windows.list()).every((other) => other.id !== id), CLOSE_TIMEOUT_MS);
    } finally {
      this.stopServing?.();
    }
  }

  private get record(): string {
    return join(this.folder, 'record.jsonl');
  }

  private async events(): Promise<Recorded[]> {
    const lines = (await readFile(this.record, 'utf8').catch(() => '')).split('\n');
    return lines.slice(0, -1).map((line) => JSON.parse(line) as Recorded);
  }
}
