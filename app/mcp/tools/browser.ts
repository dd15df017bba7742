import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import type { Call } from '../../player/run/run.ts';
import { navigate, runScript, startBrowser } from '../../player/workflow/browser.ts';
import type { Piece } from '../../player/store/values.ts';
import { asRun } from '../acting.ts';
import { demand } from '../permissions.ts';
import { action } from '../tool.ts';
import type { Context, Result, Tool } from '../tool.ts';

const MAX_CHARACTERS = 200_000;

const tab = z.string().optional().describe("A tab's id. By default the newest.");

function inTab(
  context: Context,
  id: string | undefined,
  intent: string,
  work: (call: Call, id: string) => Promise<Result | void>,
) {
  const port = context.engine.desktop.browser;
  return asRun(context, intent, async (call) => {
    await startBrowser(call);
    const chosen = id ?? (await port.tabs()).at(-1)?.id ?? (await port.openTab());
    return { tab: chosen, ...(await work(call, chosen)) };
  });
}

function checkAddress({ grants }: Context, url: string): void {
  if (!URL.canParse(url)) throw new RepriseError('INVALID_ARGS', 'Write the address in full, with its https://.');
  // A page from the disk can read its neighbours, whatever folders were named.
  if (!/^https?:$/.test(new URL(url).protocol) && url !== 'about:blank')
    demand(grants, ['shell'], 'This opens an address that is not on the web');
}

const evaluate = (call: Call, id: string, pieces: readonly Piece[]) =>
  call.gate.effect(() => runScript(call, id, pieces));

export const browser: Tool = {
  about: "Edge, or else Chrome or Chromium, over the DevTools protocol, in Reprise's own profile.",
  actions: {
    tabs: action('Starts the browser if need be, and lists its tabs.', ['act'], {}, (_, context) =>
      inTab(context, undefined, 'List the tabs', async () => ({ tabs: await context.engine.desktop.browser.tabs() })),
    ),
    navigate: action(
      'Opens an address and waits for it to load.',
      ['act'],
      { tab, url: z.string(), newTab: z.boolean().optional() },
      ({ tab, url, newTab }, context) => {
        checkAddress(context, url);
        return inTab(context, tab, 'Open an address', async (call, current) => {
          const id = newTab ? await context.engine.desktop.browser.openTab() : current;
          await navigate(call, id, url);
          return { tab: id };
        });
      },
    ),
    eval: action(
      'Evaluates JavaScript in the page.',
      ['act'],
      { tab, script: z.string() },
      ({ tab, script }, context) =>
        inTab(context, tab, 'Run a script', async (call, id) => ({
          value: await evaluate(call, id, [{ text: script, isValue: false }]),
        })),
    ),
    dom: action(
      'The HTML of the page, or of what a CSS selector finds.',
      ['act'],
      { tab, selector: z.string().default('html') },
      ({ tab, selector }, context) =>
        inTab(context, tab, 'Read the page', async (call, id) => {
          const html = await evaluate(call, id, [
            { text: "[...document.querySelectorAll('", isValue: false },
            { text: selector, isValue: true },
            { text: "')].map((element) => element.outerHTML).join('\\n')", isValue: false },
          ]).then(String);
          return { html: html.slice(0, MAX_CHARACTERS), truncated: html.length > MAX_CHARACTERS };
        }),
    ),
    activate_tab: action('Shows a tab.', ['act'], { tab }, ({ tab }, context) =>
      inTab(context, tab, 'Show a tab', (_, id) => context.engine.desktop.browser.showTab(id)),
    ),
    close_tab: action('Closes a tab.', ['act'], { tab }, ({ tab }, context) =>
      inTab(context, tab, 'Close a tab', (_, id) => context.engine.desktop.browser.closeTab(id)),
    ),
  },
};
