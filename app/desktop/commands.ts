import { randomUUID } from 'node:crypto';

export interface CommandRequest {
  readonly command: string;
  /** With none, `command` is a line for the system's shell. */
  readonly args?: readonly string[];
  readonly cwd?: string;
  /** With none, it gets Reprise's own. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  /** The characters kept of each stream. */
  readonly maxOutput: number;
  /** Whether printing more ends the command. */
  readonly endsPastMax?: boolean;
}

export interface CommandResult {
  /** Null when it was ended. */
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly truncated: boolean;
}

/** Runs programs to their end, with no window. Their output is read as UTF-8. */
export interface CommandsPort {
  run(id: string, request: CommandRequest): Promise<CommandResult>;
  /** Ends that command together with all that it started. */
  cancel(id: string): Promise<void>;
}

/** The signal ends the command, and the result is then what it had printed so far. */
export async function runCommand(
  port: CommandsPort,
  request: CommandRequest,
  signal: AbortSignal,
): Promise<CommandResult> {
  signal.throwIfAborted();
  const id = randomUUID();
  const cancel = () => void port.cancel(id).catch(() => undefined);
  signal.addEventListener('abort', cancel);
  try {
    return await port.run(id, request);
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}
