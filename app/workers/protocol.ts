import { messageOf, RepriseError } from '../desktop/errors.ts';
import type { ErrorCode } from '../desktop/errors.ts';
import type { Desktop } from '../desktop/desktop.ts';
import type { HookEvent } from '../desktop/hooks.ts';
import type { Chord } from '../desktop/input.ts';
import type { MachinePort } from '../desktop/machine.ts';
import type { PresencePort } from '../desktop/presence.ts';
import type { SystemOcrPort } from '../desktop/system-ocr.ts';
import type { TextReader } from '../sight/text/reading.ts';

/** All that a worker can be asked. Every argument and result survives structured cloning. */
export interface Services extends Omit<Desktop, 'hooks' | 'disk'> {
  readonly reader: TextReader;
  readonly hearing: { start(swallowed: readonly Chord[]): Promise<void>; stop(): Promise<void> };
  readonly machine: MachinePort;
  readonly presence: PresencePort;
  readonly systemOcr: SystemOcrPort;
}

export type ServiceName = keyof Services;

export interface Call {
  readonly id: number;
  readonly service: ServiceName;
  /** With none, the service is only opened. */
  readonly method?: string;
  readonly args: readonly unknown[];
}

export type ToWorker = Call | 'close';

export interface Failure {
  readonly code?: ErrorCode;
  readonly message: string;
  readonly stack?: string;
}

export type FromWorker =
  | { readonly id: number; readonly value: unknown }
  | { readonly id: number; readonly failure: Failure }
  | { readonly event: HookEvent };

export function failureOf(error: unknown): Failure {
  return {
    code: error instanceof RepriseError ? error.code : undefined,
    message: messageOf(error),
    stack: error instanceof Error ? error.stack : undefined,
  };
}

export function errorOf({ code, message, stack }: Failure, worker: string): RepriseError {
  return code
    ? new RepriseError(code, message)
    : new RepriseError('SYSTEM', `The ${worker} worker failed: ${message}`, { cause: stack });
}
