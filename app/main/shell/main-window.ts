import { BrowserWindow, nativeTheme, screen } from 'electron';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { intersection } from '../../desktop/geometry.ts';
import { installedFile } from '../../desktop/installation.ts';
import { frameBox } from '../ipc/call.ts';
import { ORIGIN, pagePreferences } from './pages.ts';

const placement = z.object({ bounds: frameBox, maximized: z.boolean() });

function lastPlacement(file: string) {
  try {
    const last = placement.parse(JSON.parse(readFileSync(file, 'utf8')));
    return screen.getAllDisplays().some(({ workArea }) => intersection(workArea, last.bounds)) ? last : undefined;
  } catch {
    return undefined;
  }
}

/** Opens where it was last closed. */
export function openMainWindow(folder: string, isShown: boolean): BrowserWindow {
  const file = join(folder, 'window.json');
  const last = lastPlacement(file);
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    width: Math.min(1280, room.width),
    height: Math.min(800, room.height),
    ...last?.bounds,
    minWidth: 960,
    minHeight: 560,
    show: isShown,
    title: 'Reprise',
    icon: installedFile('resources', 'icons', 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#121419' : '#f5f6f9',
    webPreferences: pagePreferences,
  });
  window.setMenuBarVisibility(false);
  // Maximising a window shows it.
  if (last?.maximized && isShown) window.maximize();
  else if (last?.maximized) window.once('show', () => window.maximize());

  window.on('close', () => {
    try {
      writeFileAtomic.sync(file, JSON.stringify({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
    } catch (error) {
      console.error('The place of the window was not saved.', error);
    }
  });
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  void window.loadURL(`${ORIGIN}/index.html`);
  return window;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}
