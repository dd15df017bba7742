import { readFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { NodeHandle, TreePort } from '../../../app/desktop/tree.ts';
import type { WindowInfo } from '../../../app/desktop/windows.ts';
import { connectToAccessibilityBus, DAEMON } from './bus.ts';
import type { Bus } from './bus.ts';
import { ChangeLog } from './changes.ts';
import { perform } from './commands.ts';
import { Element } from './element.ts';
import { overlapWith, placementOf } from './placement.ts';

import { has } from './vocabulary.ts';
import { handleOf, parseHandle, Walk } from './walk.ts';
import type { Source } from './walk.ts';

const ROOT = '/org/a11y/atspi/accessible/root';
const REGISTRY = ['org.a11y.atspi.Registry', ROOT] as const;
const RECONNECT_AFTER_MS = 10_000;
const MIN_OVERLAP = 0.5;
/** Qt joins the bus only once that runs, and it may be our own connection that has just started it. */
const QT_JOINS_WITHIN_MS = 2000;
/** Asking Qt 5 for all of an element's properties at once crashes the program, so only these are asked. */
const ANSWER_GET_ALL = /^(gtk|gail|chromium|gecko)/i;

/** Only the window's own program is asked anything, so another that hangs costs nothing. */
async function topLevelsOf(bus: Bus, pid: number): Promise<Element[]> {
  const programs = await new Element(bus, REGISTRY).children();
  const lists = await Promise.all(
    programs.map(async (program) => {
      const [peer] = program.reference;
      const owner = await bus.call<number>(DAEMON, 'org.freedesktop.DBus.GetConnectionUnixProcessID', 's', peer);
      return owner === pid ? program.children() : [];
    }),
  );
  return lists.flat();
}

/** AT-SPI knows no window handles, so a top-level element is matched by its place and title. Twins match nothing. */
async function matchWindow(bus: Bus, window: WindowInfo) {
  const described = await Promise.all(
    (await topLevelsOf(bus, window.pid)).map(async (element) => {
      const [name = '', extents, states] = await Promise.all([
        element.name(),
        element.extents('screen'),
        element.states(),
      ]);
      if (!extents || !states || !(has(states, 'visible') || has(states, 'showing'))) return [];
      const placement = placementOf(window, extents, has(states, 'showing') || window.minimized);
      const overlap = overlapWith(window, extents, placement);
      const titled = window.title !== '' && name.startsWith(window.title);
      if (overlap < MIN_OVERLAP && !(titled && window.minimized)) return [];
      return [{ element, placement, score: overlap + (titled ? 1 : 0) }];
    }),
  );
  const [best, second] = described.flat().sort((a, b) => b.score - a.score);
  return best && best.score !== second?.score ? best : undefined;
}

const usesQt = async (pid: number) => /libQt\dGui/.test(await readFile(`/proc/${pid}/maps`, 'utf8').catch(() => ''));

/** `onCall` hears of each message sent, for benchmarks. */
export function openAtspiTree(onCall?: () => void): TreePort & { close(): Promise<void> } {
  const sources = new Map<string, Source>();
  const logs = new WeakMap<Bus, ChangeLog>();
  let connecting: Promise<Bus | undefined> | undefined;
  let connectedAt = 0;

  async function connected(): Promise<Bus | undefined> {
    const attempt = connecting;
    const bus = await attempt;
    if (bus && !bus.closed) return bus;
    if (attempt === connecting && Date.now() - connectedAt > RECONNECT_AFTER_MS) {
      connectedAt = Date.now();
      connecting = connectToAccessibilityBus(onCall);
    }
    return connecting;
  }

  async function open(handle: NodeHandle) {
    const { reference, home } = parseHandle(handle);
    const source = sources.get(home.windowId);
    const bus = source && (await connected());
    if (!bus) return undefined;
    const log = logs.get(bus) ?? new ChangeLog(bus);
    logs.set(bus, log);
    return { element: new Element(bus, reference), home, source, log };
  }

  return {
    async rootOf(window) {
      const bus = window.pid === 0 ? undefined : await connected();
      if (!bus) return undefined;
      let match = await matchWindow(bus, window);
      while (!match && Date.now() - connectedAt < QT_JOINS_WITHIN_MS && (await usesQt(window.pid))) {
        await delay(100);
        match = await matchWindow(bus, window);
      }
      if (!match) return undefined;
      const program = new Element(bus, [match.element.reference[0], ROOT]);
      const toolkit = await program.property<string>('org.a11y.atspi.Application', 'ToolkitName');
      sources.set(window.id, { ...match.placement, answersGetAll: ANSWER_GET_ALL.test(toolkit ?? '') });
      return handleOf(match.element, { windowId: window.id, web: false });
    },
    async read(handle, depth, options = {}) {
      const opened = await open(handle);
      return opened && new Walk(opened.source, options, opened.log).read(opened.element, opened.home, depth);
    },
    async changes(handle, since) {
      const opened = await open(handle);
      return opened?.log.since(opened.element, since);
    },
    async perform(handle, command) {
      const opened = await open(handle);
      return opened !== undefined && perform(opened.element, command);
    },
    async close() {
      (await connecting)?.close();
    },
  };
}
