import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { CommandsPort } from '../../app/desktop/commands.ts';
import { openCommands as openPortableCommands } from '../portable/commands.ts';
import { WIN32 } from './abi/constants.ts';
import { kernel32 } from './abi/functions.ts';

const PROMPT_TIMEOUT_MS = 10_000;

/**
 * cmd, PowerShell and .NET write in their console's code page, which in a new console is a local one such as 850.
 * Windows makes a console with no window only for a new process, so this one starts a shell and takes over its console.
 */
async function joinUtf8Console(): Promise<boolean> {
  const shell = spawn(process.env.ComSpec ?? 'cmd.exe', ['/d'], {
    windowsHide: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  shell.on('error', () => {});
  try {
    await once(shell.stdout, 'data', { signal: AbortSignal.timeout(PROMPT_TIMEOUT_MS) });
    kernel32.FreeConsole();
    return kernel32.AttachConsole(shell.pid ?? 0) !== 0 && kernel32.SetConsoleOutputCP(WIN32.CP_UTF8) !== 0;
  } catch {
    return false;
  } finally {
    shell.kill();
  }
}

export async function openCommands(): Promise<CommandsPort> {
  return openPortableCommands({ sharesConsole: await joinUtf8Console() });
}
