import { app, clipboard, dialog, nativeTheme } from 'electron';
import { accessSync, constants, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { pruneBatches } from '../batch/trace-keeper.ts';
import { messageOf } from '../desktop/errors.ts';
import type { ClipboardPort } from '../desktop/programs.ts';
import { Library } from '../library/library.ts';
import { DEFAULT_SETTINGS, readSettings } from '../library/settings.ts';
import { startEngine } from '../workers/engine.ts';
import { SMALL_YOUNG_HEAP } from '../workers/launcher.ts';
import { adoptSystemRegion } from '../workers/region.ts';
import { utilityLauncher } from '../workers/utility-launcher.ts';
import { Activities } from './activity/activities.ts';
import { AppAgent } from './app-agent.ts';
import { AppTeam } from './app-team.ts';
import { allCalls } from './ipc/map.ts';
import { callsAnswered, push, serveCalls } from './ipc/serve.ts';
import { coverOf } from './library.ts';
import { OpenRuns } from './open-runs.ts';
import { arrivals } from './shell/arrivals.ts';
import { Background } from './shell/background.ts';
import { bringForward, openMainWindow } from './shell/main-window.ts';
import { installMenu } from './shell/menu.ts';
import { lockDownPages, servePages } from './shell/pages.ts';
import { wasStartedAtSignIn } from './shell/sign-in.ts';

/** Outside Windows the workers' clipboard starts helper programs, which cannot run from inside the app's archive. */
const ownClipboard: ClipboardPort | undefined =
  process.platform === 'win32'
    ? undefined
    : { read: async () => clipboard.readText(), write: async (text) => clipboard.writeText(text) };

async function open(library: Library): Promise<void> {
  // A damaged settings file is reported on the settings screen, and by any run.
  const settings = await readSettings(library.home).catch(() => DEFAULT_SETTINGS);
  nativeTheme.themeSource = settings.theme;
  const engine = startEngine({ launcher: utilityLauncher, ocr: settings.ocr, clipboard: ownClipboard });
  await adoptSystemRegion(engine.machine);
  const runs = new OpenRuns();
  servePages({
    frames: ([runId = '', name = '']) => runs.frame(runId, name),
    covers: ([id = '']) => coverOf(library, id),
  });
  installMenu((command) => push('command', command));

  const window = openMainWindow(app.getPath('userData'), !wasStartedAtSignIn());
  const activities = new Activities(engine.desktop, window, push);
  const background = new Background(window, (command) => push('command', command));
  const team = new AppTeam({ engine, library, push }, background);
  const services = { engine, library, runs, activities, team, window, push };
  const agent = new AppAgent(services, background);
  serveCalls(allCalls({ ...services, agent }));
  // With nothing to run there is no icon in the tray to open it from.
  void agent.sync().then((hasWork) => hasWork || window.isVisible() || bringForward(window));
  arrivals.listen(() => {
    bringForward(window);
    push('files.arrived', undefined);
  });
  window.webContents.once(
    'did-finish-load',
    () => void Promise.all([library.tidy(), pruneBatches(library.home)]).catch(console.error),
  );

  window.on('closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.all([agent.stop(), activities.stop()])
      .then(callsAnswered)
      .then(() => engine.close())
      .finally(() => app.exit());
  });
}

/** Chromium cannot start without a folder to write in, and a read-only library can still be looked at. */
function ownFolderIn(home: string): string {
  const folder = join(home, 'app');
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    const standIn = mkdtempSync(join(tmpdir(), 'reprise-'));
    process.once('exit', () => rmSync(standIn, { recursive: true, force: true, maxRetries: 2 }));
    return standIn;
  }
}

export function start(): void {
  const library = new Library();
  app.setPath('userData', ownFolderIn(library.home));
  if (!app.requestSingleInstanceLock()) return app.exit();
  if (process.platform === 'win32') app.setAppUserModelId('app.reprise.desktop');
  // The control bar shares the window's process, and pages come from no network, which saves two processes.
  app.commandLine.appendSwitch('process-per-site');
  app.commandLine.appendSwitch('enable-features', 'NetworkServiceInProcess2');
  app.commandLine.appendSwitch('js-flags', `${SMALL_YOUNG_HEAP} --optimize-for-size`);
  // This process's heap is set up already, and can only be kept from growing.
  setFlagsFromString('--semi-space-growth-factor=1');
  lockDownPages();
  arrivals.gather();
  app
    .whenReady()
    .then(() => open(library))
    .catch((error: unknown) => {
      dialog.showErrorBox('Reprise cannot start', messageOf(error));
      app.exit(1);
    });
}
