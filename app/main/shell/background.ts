import { app, Menu, nativeImage, Notification, Tray } from 'electron';
import type { BrowserWindow } from 'electron';
import { installedFile } from '../../desktop/installation.ts';
import type { DesktopNotice } from '../../desktop/presence.ts';
import { bringForward } from './main-window.ts';
import type { Command } from './menu.ts';

const MAX_NOTICES_HELD = 20;

/** The app while its window is closed: the icon in the tray, and desktop notices. */
export class Background {
  private tray?: Tray;
  private isQuitting = false;
  private hasExplained = false;
  /** A notice that is collected no longer hears its click. */
  private notices: Notification[] = [];

  constructor(
    private readonly window: BrowserWindow,
    private readonly send: (command: Command) => void,
  ) {
    app.on('before-quit', () => (this.isQuitting = true));
    window.on('close', (event) => {
      if (!this.tray || this.isQuitting) return;
      event.preventDefault();
      window.hide();
      if (this.hasExplained) return;
      this.hasExplained = true;
      this.notify({
        title: 'Reprise is still running',
        body: "Your schedules and the team's rows go on. To end them, quit Reprise from its icon in the tray.",
      });
    });
  }

  /** While there is something to run, closing the window leaves the app in the tray. */
  stayInTray(isWanted: boolean): void {
    if (isWanted === (this.tray !== undefined)) return;
    this.tray?.destroy();
    this.tray = isWanted ? this.openTray() : undefined;
    if (!isWanted && !this.window.isVisible() && !this.window.isMinimized()) bringForward(this.window);
  }

  notify({ title, body }: DesktopNotice, command: Command = 'show-schedules'): void {
    if (!Notification.isSupported()) return;
    const notice = new Notification({ title, body }).on('click', () => this.show(command));
    this.notices = [...this.notices.slice(-MAX_NOTICES_HELD), notice];
    notice.show();
  }

  private show(command?: Command): void {
    bringForward(this.window);
    if (command) this.send(command);
  }

  private openTray(): Tray {
    const size = process.platform === 'darwin' ? 16 : 32;
    const icon = nativeImage.createFromPath(installedFile('resources', 'icons', 'icon.png')).resize({ width: size });
    const tray = new Tray(icon).on('click', () => this.show());
    tray.setToolTip('Reprise works while you are signed in and the screen is unlocked');
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: 'Open Reprise', click: () => this.show() },
        { label: 'Schedules', click: () => this.show('show-schedules') },
        { label: 'Team', click: () => this.show('show-team') },
        { label: 'Needs Attention', click: () => this.show('show-attention') },
        { type: 'separator' },
        { label: 'Quit Reprise', click: () => app.quit() },
      ]),
    );
    return tray;
  }
}
