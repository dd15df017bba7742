import type { Command } from 'commander';

/** Start-up counts against every run, so only the command that was asked for is loaded. */
export const COMMANDS = new Map<string, () => Promise<{ define(command: Command): void }>>([
  ['run', () => import('./commands/run.ts')],
  ['record', () => import('./commands/record.ts')],
  ['lint', () => import('./commands/lint.ts')],
  ['rows', () => import('./commands/rows.ts')],
  ['schedule', () => import('./commands/schedule.ts')],
  ['agent', () => import('./commands/agent.ts')],
  ['hub', () => import('./commands/hub.ts')],
  ['export', () => import('./commands/export.ts')],
  ['show', () => import('./commands/show.ts')],
  ['report', () => import('./commands/report.ts')],
  ['secret', () => import('./commands/secret.ts')],
  ['read', () => import('./commands/read.ts')],
  ['locate', () => import('./commands/locate.ts')],
  ['windows', () => import('./commands/windows.ts')],
  ['tree', () => import('./commands/tree.ts')],
  ['doctor', () => import('./commands/doctor.ts')],
  ['author', () => import('./commands/author.ts')],
  ['repair', () => import('./commands/repair.ts')],
  ['model', () => import('./commands/model.ts')],
  ['mcp', () => import('./commands/mcp.ts')],
]);

/** Adds the command that was asked for, or all of them if there is no such command. */
export async function defineCommands(program: Command, asked: string): Promise<void> {
  for (const [name, load] of COMMANDS) {
    if (name !== asked && COMMANDS.has(asked)) continue;
    (await load()).define(program.command(name).option('--json', 'print one JSON value and nothing else'));
  }
}
