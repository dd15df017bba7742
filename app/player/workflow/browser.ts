import { dirname, join } from 'node:path';
import type { BrowserTab } from '../../desktop/browser.ts';
import { messageOf } from '../../desktop/errors.ts';
import type { Selector } from '../../flow/workflow/selector.ts';
import { stepTest } from '../../locate/selectors/match.ts';
import { blocked, failed, Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import type { Binding } from './binding.ts';
import { abortable } from './patience.ts';
import type { Piece } from '../store/values.ts';

const LOAD_LIMIT_MS = 30_000;
const MIN_SCRIPT_MS = 2000;
const LONGEST_CALL_MS = 100_000;

const portOf = (call: Call) => call.session.engine.desktop.browser;

export function startBrowser(call: Call, preferred = 'msedge'): Promise<number> {
  // The stop file lies in Reprise's own folder.
  const profile = join(dirname(call.session.options.safeStopFile), 'browser');
  call.progress.log('Starting the browser');
  return abortable(
    call,
    call.gate.effect(() => portOf(call).start({ preferred, profile })),
  );
}

/** `*` opens a tab. Any other selector finds an open one by its title or address. */
export async function chooseTab(call: Call, [step]: Selector): Promise<Binding['tab']> {
  if (!step || step.predicates.length === 0) return { id: await portOf(call).openTab(), isOurs: true };
  const fitting = (await portOf(call).tabs()).filter(({ title, url }) =>
    stepTest(step)({ role: 'tab', name: title, url }),
  );
  if (fitting.length > 1 && step.nth === undefined) {
    throw blocked(
      'ambiguous',
      `${fitting.length} tabs fit: ${fitting.map((tab) => `"${tab.title}"`).join(', ')}.`,
      'Narrow the selector, or add :nth(0).',
    );
  }
  const tab = fitting[Number(step.nth ?? 0)];
  return tab && { id: tab.id, isOurs: false };
}

export async function tabInfo(call: Call, id: string | undefined): Promise<BrowserTab | undefined> {
  return id === undefined ? undefined : (await portOf(call).tabs()).find((tab) => tab.id === id);
}

/** What goes wrong in a page is the step's failure, which handlers and retries may deal with. */
async function inPage<T>(call: Call, what: string, work: Promise<T>): Promise<T> {
  try {
    return await abortable(call, work);
  } catch (error) {
    throw error instanceof Halt ? error : failed('no-response', `${what}: ${messageOf(error)}`);
  }
}

export function navigate(call: Call, tab: string, url: string): Promise<void> {
  if (!URL.canParse(url) || new URL(url).protocol === 'javascript:') {
    throw blocked('value', `"${url}" is not an address to open.`, 'Write it in full, as in https://example.com.');
  }
  call.noteInput(`Open ${url}`);
  return inPage(
    call,
    `${url} did not load`,
    call.gate.effect(() => portOf(call).navigate(tab, url, LOAD_LIMIT_MS)),
  );
}

export function runScript(call: Call, tab: string, pieces: readonly Piece[]): Promise<unknown> {
  const limitMs = Math.round(Math.min(LONGEST_CALL_MS, Math.max(MIN_SCRIPT_MS, call.progress.remainingMs)));
  return inPage(call, 'The script gave no result', portOf(call).evaluate(tab, scriptOf(pieces), limitMs));
}

const LITERALS = /\\[^]|['"`]/g;

/**
 * Puts values into JavaScript as data. Inside quotes a value is part of that text; elsewhere it is a number or a text
 * of its own. All but its letters and digits are escaped, so it cannot become code even where the quotes are misjudged.
 */
export function scriptOf(pieces: readonly Piece[]): string {
  let quote: string | undefined;
  const written = pieces.map(({ text, isValue }) => {
    if (!isValue) {
      for (const [mark] of text.matchAll(LITERALS))
        if (mark.length === 1) quote = quote === mark ? undefined : (quote ?? mark);
      return text;
    }
    if (!quote && /^(-?(0|[1-9]\d{0,14})(\.\d+)?|true|false)$/.test(text)) return `(${text})`;
    const escaped = text.replace(/[^a-z0-9]/gi, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    return quote ? escaped : `"${escaped}"`;
  });
  return written.join('');
}
