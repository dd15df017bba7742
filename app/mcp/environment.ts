import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { ProgramsPort } from '../desktop/programs.ts';
import type { RunningEngine } from '../workers/engine.ts';
import type { Grants } from './permissions.ts';

/** What a program needs to find the desktop, its language and other programs, beside what any program gets. */
const OF_THE_DESKTOP =
  /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|DBUS_SESSION_BUS_ADDRESS|XDG_\w+|LANG|LC_\w+|TZ|TMP|TMPDIR|PATHEXT|COMSPEC|WINDIR)$/i;

/** All of the environment that a command may see. Undefined when the "secrets" switch lets it see everything. */
export function bareEnvironment({ allow }: Grants): Record<string, string> | undefined {
  if (allow.includes('secrets')) return undefined;
  const kept = Object.entries(process.env).flatMap(([name, value]) =>
    value !== undefined && OF_THE_DESKTOP.test(name) ? [[name, value] as const] : [],
  );
  return { ...getDefaultEnvironment(), ...Object.fromEntries(kept) };
}

/** A program that is started by its command, by a tool or by a flow, could show its environment. */
export function launchingWith(grants: Grants, engine: RunningEngine): RunningEngine {
  const programs: ProgramsPort = {
    commandOf: (pid) => engine.desktop.programs.commandOf(pid),
    launch: (request) =>
      engine.desktop.programs.launch(
        'command' in request ? { ...request, environment: bareEnvironment(grants) } : request,
      ),
  };
  return { ...engine, desktop: { ...engine.desktop, programs } };
}
