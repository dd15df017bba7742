import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import type { ScreenBox } from '../../app/desktop/geometry.ts';
import type { WindowInfo } from '../../app/desktop/windows.ts';
import { wordsOf } from './connection.ts';
import type { Connection } from './connection.ts';
import { ancestryOf, askProperty, askWords, Core } from './requests.ts';

const VIEWABLE = 2;
const INPUT_OUTPUT = 1;
const RES_QUERY_CLIENT_IDS = 4;
const RES_PID_MASK = 2;
/** The kernel cuts a process's name to this length. */
const COMM_LENGTH = 15;

export interface TopLevel {
  readonly info: WindowInfo;
  /** The root's child: the window manager's frame, or the window itself. */
  readonly frame: number;
  /** The program's own window, without the frame and with any shadow that it draws itself. */
  readonly clientBox: ScreenBox;
  /** A tooltip or a notification, which takes no keys. */
  readonly passive: boolean;
}

function processName(pid: number): string {
  try {
    const name = readFileSync(`/proc/${pid}/comm`, 'utf8').trim();
    if (name.length < COMM_LENGTH) return name;
    const file = basename(readlinkSync(`/proc/${pid}/exe`));
    return file.startsWith(name) ? file : name;
  } catch {
    return '';
  }
}

/** The server knows who made each window, even where the toolkit does not say, as Tk does not. */
export function askPid(x: Connection, window: number): () => number {
  const res = x.extension('X-Resource');
  const fromServer = res === undefined ? undefined : x.ask(res, RES_QUERY_CLIENT_IDS, 1, window, RES_PID_MASK);
  const declared = askWords(x, window, '_NET_WM_PID');
  return () => {
    const [known, said] = [wordsOf(fromServer?.(), 44)[0], declared()[0]];
    return known ?? said ?? 0;
  };
}

function titleOf(utf8: Buffer | undefined, legacy: Buffer | undefined): string {
  if (utf8) return utf8.toString();
  const text = legacy?.toString() ?? '';
  return text.includes('\ufffd') ? (legacy?.toString('latin1') ?? '') : text;
}

function askTopLevel(x: Connection, window: number, frame: number): () => TopLevel | undefined {
  const asked = {
    attributes: x.ask(Core.GetWindowAttributes, 0, window),
    geometry: x.ask(Core.GetGeometry, 0, window),
    origin: x.ask(Core.TranslateCoordinates, 0, window, x.root, 0),
    name: askProperty(x, window, '_NET_WM_NAME'),
    legacyName: askProperty(x, window, 'WM_NAME'),
    owner: askWords(x, window, 'WM_TRANSIENT_FOR'),
    types: askWords(x, window, '_NET_WM_WINDOW_TYPE'),
    states: askWords(x, window, '_NET_WM_STATE'),
    decoration: askWords(x, window, '_NET_FRAME_EXTENTS'),
    shadow: askWords(x, window, '_GTK_FRAME_EXTENTS'),
    pid: askPid(x, window),
  };
  return () => {
    const [attributes, geometry, origin] = [asked.attributes(), asked.geometry(), asked.origin()];
    const title = titleOf(asked.name(), asked.legacyName());
    const [[owner = 0], types, states, pid] = [asked.owner(), asked.types(), asked.states(), asked.pid()];
    const [decoration, shadow] = [asked.decoration(), asked.shadow()];
    if (!attributes || !geometry || !origin) return undefined;

    const clientBox = {
      x: origin.readInt16LE(12),
      y: origin.readInt16LE(14),
      width: geometry.readUInt16LE(16),
      height: geometry.readUInt16LE(18),
    };
    const [left = 0, right = 0, top = 0, bottom = 0] = [0, 1, 2, 3].map(
      (side) => (decoration[side] ?? 0) - (shadow[side] ?? 0),
    );
    const isType = (type: string) => types.includes(x.atom(`_NET_WM_WINDOW_TYPE_${type}`));
    const info: WindowInfo = {
      id: String(window),
      title,
      process: processName(pid),
      pid,
      box: {
        x: clientBox.x - left,
        y: clientBox.y - top,
        width: clientBox.width + left + right,
        height: clientBox.height + top + bottom,
      },
      captionHeight: decoration[2] ?? 0,
      kind: attributes[27] ? 'popup' : owner !== 0 || isType('DIALOG') ? 'dialog' : 'main',
      ...(owner !== 0 && owner !== x.root && owner !== window && { ownerId: String(owner) }),
      minimized: attributes[26] !== VIEWABLE || states.includes(x.atom('_NET_WM_STATE_HIDDEN')),
    };
    return { info, frame, clientBox, passive: isType('TOOLTIP') || isType('NOTIFICATION') };
  };
}

/** Toolkits and window managers keep helper windows that are mapped but cannot be seen. */
const isHelper = ({ kind, box }: WindowInfo) =>
  (box.width <= 1 && box.height <= 1) || (kind === 'popup' && (box.x + box.width <= 0 || box.y + box.height <= 0));

/** Topmost first. Requests go out in batches, so the cost is a few round trips. */
export function listTopLevels(x: Connection): TopLevel[] {
  const askClients = askWords(x, x.root, '_NET_CLIENT_LIST');
  const children = wordsOf(x.get(Core.QueryTree, 0, x.root), 32).reverse();
  const clients = askClients();
  const askAttributes = children.map((child) => x.ask(Core.GetWindowAttributes, 0, child));
  const askParents = clients.map((client) => x.ask(Core.QueryTree, 0, client));

  const clientOf = new Map<number, number>();
  clients.forEach((client, index) => {
    const parent = askParents[index]?.()?.readUInt32LE(12) ?? 0;
    const frame = parent === x.root ? client : children.includes(parent) ? parent : ancestryOf(x, parent).at(-1);
    if (frame !== undefined) clientOf.set(frame, client);
  });

  return children
    .filter((child, index) => {
      const attributes = askAttributes[index]?.();
      return clientOf.has(child) || (attributes?.[26] === VIEWABLE && attributes.readUInt16LE(12) === INPUT_OUTPUT);
    })
    .map((child) => askTopLevel(x, clientOf.get(child) ?? child, child))
    .flatMap((collect) => collect() ?? [])
    .filter(({ info }) => !isHelper(info));
}
