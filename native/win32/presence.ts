import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { PresencePort } from '../../app/desktop/presence.ts';
import { promised } from '../portable/promised.ts';
import { WIN32 } from './abi/constants.ts';
import { kernel32, user32 } from './abi/functions.ts';
import { pack, sizeOf, unpack } from './abi/types.ts';

/** The words travel in the environment, so that none is read as script. The notice goes when its icon does. */
const SHOW_NOTICE = [
  'Add-Type -AssemblyName System.Windows.Forms, System.Drawing',
  '$icon = New-Object System.Windows.Forms.NotifyIcon',
  '$icon.Icon = [System.Drawing.SystemIcons]::Information',
  '$icon.Visible = $true',
  '$icon.ShowBalloonTip(10000, $env:REPRISE_TITLE, $env:REPRISE_BODY, 0)',
  'Start-Sleep -Seconds 10',
  '$icon.Dispose()',
].join('; ');

export function openPresence(): PresencePort {
  return promised<PresencePort>({
    idleMs() {
      const info = pack('LASTINPUTINFO', { cbSize: sizeOf('LASTINPUTINFO') });
      if (!user32.GetLastInputInfo(info)) return 0;
      // Both counts wrap after 49 days.
      return (kernel32.GetTickCount() - unpack<{ dwTime: number }>('LASTINPUTINFO', info).dwTime) >>> 0;
    },
    keepAwake(isOn) {
      const needs = isOn ? WIN32.ES_SYSTEM_REQUIRED | WIN32.ES_DISPLAY_REQUIRED : 0;
      kernel32.SetThreadExecutionState((WIN32.ES_CONTINUOUS | needs) >>> 0);
    },
    async notify({ title, body }) {
      const shell = join(
        process.env.SystemRoot ?? 'C:\\Windows',
        'System32',
        'WindowsPowerShell',
        'v1.0',
        'powershell.exe',
      );
      await promisify(execFile)(shell, ['-NoProfile', '-NonInteractive', '-Command', SHOW_NOTICE], {
        env: { ...process.env, REPRISE_TITLE: title, REPRISE_BODY: body },
        windowsHide: true,
      });
    },
  });
}
