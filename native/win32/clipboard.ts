import { setTimeout as delay } from 'node:timers/promises';
import type { ClipboardPort } from '../../app/desktop/programs.ts';
import { WIN32 } from './abi/constants.ts';
import { kernel32, msvcrt, user32, windowsError } from './abi/functions.ts';

/** One program at a time may have the clipboard open, and several open it after every copy. */
const OPEN_TIMEOUT_MS = 1_000;
const RETRY_MS = 10;
/** Set to 0, these keep a text out of Win+V and off the user's other devices. It may be a password that is put back. */
const PRIVATE_FORMATS = ['CanIncludeInClipboardHistory', 'CanUploadToCloudClipboard'];

/** The window is the clipboard's owner, which writing needs. It must not outlive the call, as nobody reads its messages. */
async function withClipboard<T>(use: () => T): Promise<T> {
  for (const deadline = performance.now() + OPEN_TIMEOUT_MS; ; await delay(RETRY_MS)) {
    const owner = user32.CreateWindowExW(0, 'STATIC', null, 0, 0, 0, 0, 0, WIN32.HWND_MESSAGE, 0, 0, null);
    try {
      if (user32.OpenClipboard(owner)) return use();
      if (performance.now() > deadline) throw windowsError('open the clipboard', 'Another program is holding it.');
    } finally {
      user32.CloseClipboard();
      user32.DestroyWindow(owner);
    }
  }
}

function readText(): string {
  const memory = user32.GetClipboardData(WIN32.CF_UNICODETEXT);
  const address = memory && kernel32.GlobalLock(memory);
  if (!address) return '';
  const bytes = Buffer.alloc(kernel32.GlobalSize(memory));
  msvcrt.memcpy(bytes, address, bytes.length);
  kernel32.GlobalUnlock(memory);
  return bytes.toString('utf16le').split('\0', 1)[0] ?? '';
}

function put(format: number, bytes: Buffer): void {
  const memory = kernel32.GlobalAlloc(WIN32.GMEM_MOVEABLE, bytes.length);
  if (!memory) throw windowsError('make room for the clipboard');
  msvcrt.memcpy(kernel32.GlobalLock(memory), bytes, bytes.length);
  kernel32.GlobalUnlock(memory);
  if (!user32.SetClipboardData(format, memory)) throw windowsError('write to the clipboard');
}

function writeText(text: string): void {
  if (!user32.EmptyClipboard()) throw windowsError('empty the clipboard');
  if (text === '') return;
  put(WIN32.CF_UNICODETEXT, Buffer.from(`${text}\0`, 'utf16le'));
  for (const name of PRIVATE_FORMATS) put(user32.RegisterClipboardFormatW(name), Buffer.alloc(4));
}

/** The portable clipboard starts a console program for each call, whose window would take the focus. */
export function openClipboard(): ClipboardPort {
  return { read: () => withClipboard(readText), write: (text) => withClipboard(() => writeText(text)) };
}
