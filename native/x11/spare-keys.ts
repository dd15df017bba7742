import { setTimeout as delay } from 'node:timers/promises';
import { RepriseError } from '../../app/desktop/errors.ts';
import { quad } from './connection.ts';
import type { Connection } from './connection.ts';
import { waitUntilIdle } from './idle.ts';
import type { Keymap } from './keymap.ts';
import { ancestryOf, askWords, Core, CoreEvent, focusedWindow, sendMessage, SUBSTRUCTURE_NOTIFY } from './requests.ts';
import { askPid } from './window-list.ts';

/** Lists the borrowed keycodes on the root window, so that a worker's successor can give them back. */
const LEDGER = '_REPRISE_BORROWED_KEYS';
const CARDINAL = 6;
const EVENT_MASK = 1 << 11;
/** How long a program that answers no ping is given to read a key, and how long an answer is awaited. */
const UNCONFIRMED_MS = 500;
const PING_MS = 3_000;
const BETWEEN_CHANGES_MS = 60;
/** Toolkits pass some keys through an input method, which sees them a little after the ping. */
const AFTER_PING_MS = 30;

interface BorrowedKey {
  keysym: number;
  usedAt: number;
  /** The window that was sent this key and may not have read it yet. */
  reader?: number;
  /** That window's process, which is watched if it answers no ping. */
  pid: number;
}

/**
 * Characters that the layout lacks are put on unused keycodes. A program looks a key up when it reads the event, not when the
 * event was sent, so a keycode keeps its character until the program is known to have caught up.
 */
export class SpareKeys {
  readonly #loans = new Map<number, BorrowedKey>();
  #pings = 0;

  constructor(private readonly x: Connection) {}

  has(keycode: number): boolean {
    return this.#loans.has(keycode);
  }

  async borrow(keysym: number, keymap: Keymap): Promise<number> {
    const loans = [...this.#loans].sort(([, a], [, b]) => a.usedAt - b.usedAt);
    const keycode =
      loans.find(([, loan]) => loan.keysym === keysym)?.[0] ??
      keymap.keycodes.findLast((code) => code > 8 && keymap.isUnused(code) && !this.has(code)) ??
      loans[0]?.[0];
    if (keycode === undefined)
      throw new RepriseError(
        'UNSUPPORTED',
        'The keyboard layout lacks a character and has no unused key to put it on.',
      );
    const previous = this.#loans.get(keycode);
    if (previous?.keysym !== keysym) {
      // Xlib loses a change to the layout that arrives while it is fetching the one before, so even a fresh keycode waits.
      await this.#letLastChangeSettle();
      if (previous?.reader !== undefined) await this.#letReadersCatchUp();
    }
    const loan = { keysym, ...this.#focusedClient(), usedAt: performance.now() };
    this.#loans.set(keycode, loan);
    if (!previous) this.#writeLedger();
    if (keymap.keysymAt(keycode, 0) === keysym) return keycode;
    this.#bind(keycode, keysym);
    await this.#letChangeArrive(loan.reader);
    loan.usedAt = performance.now();
    return keycode;
  }

  async giveBack(): Promise<void> {
    const { x } = this;
    await this.#letReadersCatchUp();
    for (const keycode of askWords(x, x.root, LEDGER)()) this.#bind(keycode, 0);
    x.tell(Core.DeleteProperty, 0, x.root, x.atom(LEDGER));
    this.#loans.clear();
    x.sync();
  }

  #bind(keycode: number, keysym: number): void {
    // Given alone, a capital would be split into a small letter and a shifted capital.
    this.x.tell(Core.ChangeKeyboardMapping, 1, quad(keycode, 2), keysym, keysym);
  }

  #writeLedger(): void {
    const { x } = this;
    const keycodes = [...new Set([...askWords(x, x.root, LEDGER)(), ...this.#loans.keys()])];
    x.tell(Core.ChangeProperty, 0, x.root, x.atom(LEDGER), CARDINAL, 32, keycodes.length, ...keycodes);
  }

  /** The focused window's ancestor that answers pings, and its process. Each is 0 if there is none. */
  #focusedClient(): { reader: number; pid: number } {
    const { x } = this;
    const windows = ancestryOf(x, focusedWindow(x));
    const reader = windows.find((window) => askWords(x, window, 'WM_PROTOCOLS')().includes(x.atom('_NET_WM_PING')));
    return { reader: reader ?? 0, pid: windows[0] ? askPid(x, windows[0])() : 0 };
  }

  /** Chromium hears of the layout on a second connection, which a key sent at once would overtake. */
  async #letChangeArrive(reader: number): Promise<void> {
    this.x.sync();
    if (!reader) return;
    await this.#ping(reader);
    await delay(AFTER_PING_MS);
    await this.#ping(reader);
  }

  async #letLastChangeSettle(): Promise<void> {
    const [last] = [...this.#loans.values()].sort((a, b) => b.usedAt - a.usedAt);
    if (!last) return;
    if (last.reader) return this.#ping(last.reader);
    await delay(Math.max(0, last.usedAt + BETWEEN_CHANGES_MS - performance.now()));
    await waitUntilIdle(this.x, last.pid, PING_MS);
  }

  async #letReadersCatchUp(): Promise<void> {
    const unread = [...this.#loans.values()].filter(({ reader }) => reader !== undefined);
    for (const window of new Set(unread.map(({ reader }) => reader))) {
      const lastUse = Math.max(...unread.map(({ usedAt }) => usedAt));
      if (window) await this.#ping(window);
      await delay(Math.max(0, lastUse + (window ? AFTER_PING_MS : UNCONFIRMED_MS) - performance.now()));
    }
    for (const pid of new Set(unread.filter(({ reader }) => !reader).map(({ pid }) => pid)))
      await waitUntilIdle(this.x, pid, PING_MS);
    for (const loan of unread) loan.reader = undefined;
  }

  /** A program answers a ping only after the events that came before it. */
  async #ping(window: number): Promise<void> {
    const { x } = this;
    const ping = x.atom('_NET_WM_PING');
    const [stamp, deadline] = [++this.#pings, performance.now() + PING_MS];
    let answered = false;
    x.onEvent = (event) => {
      answered ||=
        (event.readUInt8(0) & 0x7f) === CoreEvent.ClientMessage &&
        event.readUInt32LE(12) === ping &&
        event.readUInt32LE(16) === stamp;
    };
    x.tell(Core.ChangeWindowAttributes, 0, x.root, EVENT_MASK, SUBSTRUCTURE_NOTIFY);
    sendMessage(x, 'owner', window, 'WM_PROTOCOLS', [ping, stamp, window]);
    while (!answered && performance.now() < deadline && x.ask(Core.GetGeometry, 0, window)()) {
      await delay(2);
      x.readEvents();
    }
    x.tell(Core.ChangeWindowAttributes, 0, x.root, EVENT_MASK, 0);
    x.onEvent = undefined;
  }
}
