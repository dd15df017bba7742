import { BrowserWindow, ipcMain } from 'electron';
import type { IpcMainInvokeEvent } from 'electron';
import { setTimeout as sleep } from 'node:timers/promises';
import { ORIGIN } from '../shell/pages.ts';
import { CALL_CHANNEL, PUSH_CHANNEL } from './bridge.ts';
import type { Reply } from './bridge.ts';
import { answer } from './call.ts';
import type { Call } from './call.ts';
import type { Push } from './map.ts';

const SHUTDOWN_TIMEOUT_MS = 3000;
const unanswered = new Set<Promise<Reply>>();

const isOurPage = ({ sender, senderFrame }: IpcMainInvokeEvent) =>
  senderFrame === sender.mainFrame && senderFrame.origin === ORIGIN && BrowserWindow.fromWebContents(sender) !== null;

export function serveCalls(calls: Readonly<Record<string, Call<never, unknown>>>): void {
  const refusal: Reply = { ok: false, code: 'NOT_ALLOWED', message: "Only Reprise's own windows may ask this." };
  ipcMain.handle(CALL_CHANNEL, (event, name: unknown, input: unknown) => {
    if (!isOurPage(event)) return refusal;
    const reply = answer(calls, name, input).finally(() => unanswered.delete(reply));
    unanswered.add(reply);
    return reply;
  });
}

/** Lets a save that is under way finish before the app ends, and gives up on anything slower. */
export const callsAnswered = () => Promise.race([Promise.all(unanswered), sleep(SHUTDOWN_TIMEOUT_MS)]);

export const push: Push = (name, payload) => {
  for (const window of BrowserWindow.getAllWindows()) window.webContents.send(PUSH_CHANNEL, name, payload);
};
