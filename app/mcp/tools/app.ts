import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { RepriseError } from '../../desktop/errors.ts';
import { asEffect } from '../acting.ts';
import { outputOf } from '../commands.ts';
import { demand } from '../permissions.ts';
import { action } from '../tool.ts';
import type { Context, Tool } from '../tool.ts';
import { activate, close } from './window.ts';

interface Installed {
  readonly id: string;
  readonly name: string;
}

async function filesIn(folders: readonly string[], ending: string) {
  const lists = folders.map(async (folder) =>
    (await readdir(folder).catch(() => []))
      .filter((name) => name.endsWith(ending))
      .map((name) => ({ id: name.slice(0, -ending.length), path: join(folder, name) })),
  );
  return (await Promise.all(lists)).flat();
}

async function installedApps(context: Context): Promise<Installed[]> {
  if (process.platform === 'win32') {
    const script =
      '[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-StartApps | % { $_.AppID + [char]9 + $_.Name }';
    const lines = await outputOf(context, 'powershell.exe', ['-NoProfile', '-Command', script]);
    return lines.map((line) => line.split('\t')).map(([id = '', name = '']) => ({ id, name }));
  }
  if (process.platform === 'darwin')
    return (await filesIn(['/Applications', '/System/Applications'], '.app')).map(({ id }) => ({ id, name: id }));
  const { XDG_DATA_HOME, XDG_DATA_DIRS } = process.env;
  const roots = `${XDG_DATA_HOME || join(homedir(), '.local/share')}:${XDG_DATA_DIRS || '/usr/local/share:/usr/share'}`;
  const folders = roots.split(':').map((root) => join(root, 'applications'));
  const entries = (await filesIn(folders, '.desktop')).map(async ({ id, path }) => {
    const text = await readFile(path, 'utf8').catch(() => '');
    const name = /^Name=(.+)$/m.exec(text)?.[1];
    return name && !/^(NoDisplay|Hidden)=true/m.test(text) ? [{ id, name }] : [];
  });
  return (await Promise.all(entries)).flat();
}

async function requestFor(context: Context, app?: string, command?: string, args: string[] = []) {
  if (command !== undefined) {
    demand(context.grants, ['shell'], 'This starts a program by its command');
    return { command, args };
  }
  const isMeant = ({ id, name }: Installed) => id === app || name.toLowerCase() === app?.toLowerCase();
  const found = (await installedApps(context)).find(isMeant);
  if (!found) throw new RepriseError('INVALID_ARGS', 'Give a "command", or an "app" that list_installed shows.');
  return { app: found.id };
}

export const app: Tool = {
  about: 'Programs, and their windows as the taskbar has them.',
  actions: {
    list_installed: action('The installed apps.', [], {}, async (_, context) => ({
      apps: await installedApps(context),
    })),
    launch: action(
      'Starts an installed app, or with the "shell" switch any command.',
      ['act'],
      { app: z.string().optional(), command: z.string().optional(), args: z.array(z.string()).optional() },
      async ({ app, command, args }, context) => {
        const request = await requestFor(context, app, command, args);
        return asEffect(context, `Start ${command ?? app}`, async () => ({
          pid: await context.engine.desktop.programs.launch(request),
        }));
      },
    ),
    list_taskbar: action('The main windows, minimized ones too.', [], {}, async (_, { engine }) => ({
      windows: (await engine.desktop.windows.list()).filter(({ kind, title }) => kind === 'main' && title),
    })),
    activate,
    close,
  },
};
