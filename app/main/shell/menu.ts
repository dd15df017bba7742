import { app, Menu } from 'electron';
import type { BrowserWindow, MenuItemConstructorOptions } from 'electron';
import * as z from 'zod';
import { call } from '../ipc/call.ts';

/** What the menus ask of the page. The screen in view decides what each means there. */
export type Command =
  | 'record'
  | 'import'
  | 'export'
  | 'undo'
  | 'redo'
  | 'find'
  | 'run'
  | 'step'
  | 'show-flows'
  | 'show-runs'
  | 'show-schedules'
  | 'show-team'
  | 'show-attention'
  | 'show-settings'
  | 'practise'
  | 'show-keys';

const ZOOM_STEP = 0.5;

/** What the page's own menu asks for, of the things that only the main process can do. */
export function shellCalls({ window }: { readonly window: BrowserWindow }) {
  const zoomBy = (step: number) => () => window.webContents.setZoomLevel(window.webContents.getZoomLevel() + step);
  const actions = {
    larger: zoomBy(ZOOM_STEP),
    smaller: zoomBy(-ZOOM_STEP),
    about: () => app.showAboutPanel(),
    quit: () => app.quit(),
  };
  return { 'shell.act': call(z.enum(['larger', 'smaller', 'about', 'quit']), (name) => actions[name]()) };
}

/** It holds the shortcuts everywhere, and shows only on macOS. Elsewhere its bar ignores the theme, so the page has a menu. */
export function installMenu(send: (command: Command) => void): void {
  const item = (label: string, command: Command, accelerator?: string): MenuItemConstructorOptions => ({
    id: command,
    label,
    accelerator,
    click: () => send(command),
  });
  const line: MenuItemConstructorOptions = { type: 'separator' };

  app.setAboutPanelOptions({ applicationName: 'Reprise', applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          item('Record a Flow…', 'record', 'CmdOrCtrl+N'),
          item('Import a Flow or Open a Run…', 'import', 'CmdOrCtrl+O'),
          line,
          item('Export…', 'export', 'CmdOrCtrl+E'),
          line,
          { role: 'quit' },
        ],
      },
      {
        label: '&Edit',
        submenu: [
          item('Undo', 'undo', 'CmdOrCtrl+Z'),
          item('Redo', 'redo', process.platform === 'darwin' ? 'Cmd+Shift+Z' : 'Ctrl+Y'),
          line,
          { role: 'cut' },
          { role: 'copy' },
          { role: 'paste' },
          { role: 'selectAll' },
          line,
          item('Search', 'find', 'CmdOrCtrl+F'),
        ],
      },
      {
        label: '&View',
        submenu: [
          item('Flows', 'show-flows', 'CmdOrCtrl+1'),
          item('Runs', 'show-runs', 'CmdOrCtrl+2'),
          item('Schedules', 'show-schedules', 'CmdOrCtrl+3'),
          item('Team', 'show-team', 'CmdOrCtrl+4'),
          item('Needs Attention', 'show-attention', 'CmdOrCtrl+5'),
          item('Settings', 'show-settings', 'CmdOrCtrl+,'),
          line,
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
        ],
      },
      { label: '&Run', submenu: [item('Run', 'run', 'F5'), item('Run Step by Step', 'step', 'F10')] },
      {
        label: '&Help',
        submenu: [
          item('Practise on Order Desk', 'practise'),
          item('Keyboard Shortcuts', 'show-keys', 'F1'),
          line,
          { role: 'about' },
        ],
      },
    ]),
  );
}
