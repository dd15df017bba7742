import { disk } from '../../native/portable/disk.ts';
import type { Bitmap } from '../desktop/frame.ts';
import { installedFile } from '../desktop/installation.ts';
import type { ClipboardPort } from '../desktop/programs.ts';
import type { Engine } from '../sight/engine.ts';
import type { OcrEngine, TextReader } from '../sight/text/reading.ts';
import { systemReader, withSystemScripts } from '../sight/text/recognition/system-reader.ts';
import { childLauncher } from './launcher.ts';
import type { Launcher } from './launcher.ts';
import type { Services } from './protocol.ts';
import { remoteHooks } from './remote-hooks.ts';
import { remoteInput } from './remote-input.ts';
import { Supervisor } from './supervisor.ts';

/** How long one call may take. These only catch a hang. */
const DEADLINES_MS = {
  capture: 30_000,
  OCR: 180_000,
  input: 30_000,
  hooks: 30_000,
  tree: 30_000,
  system: 120_000,
  // Each command has a timeout of its own, which a step may raise.
  commands: 2 ** 31 - 1,
  'Windows OCR': 10_000,
};

export type WorkerName = keyof typeof DEADLINES_MS;

export interface EngineOptions {
  readonly launcher?: Launcher;
  readonly ocr?: OcrEngine;
  /** In place of the system worker's. */
  readonly clipboard?: ClipboardPort;
  /** The workers' environment, which names the display. Defaults to this process's. */
  readonly env?: NodeJS.ProcessEnv;
}

export interface RunningEngine extends Engine {
  readonly machine: Services['machine'];
  readonly presence: Services['presence'];
  readonly systemOcr: Services['systemOcr'];
  /** Starts what a run needs, in parallel. It never fails: a fault shows when the port is used. */
  warmUp(options?: { readonly pixelsOnly?: boolean }): Promise<void>;
  /** Undefined while that worker is not running. */
  pidOf(worker: WorkerName): number | undefined;
  /** Ends the workers that have no call in hand, between runs. Each starts again on its next use. */
  rest(): Promise<void>;
  close(): Promise<void>;
}

const pixelsOf = ({ width, height, data }: Bitmap): Bitmap => ({ width, height, data });

/** Returns at once. Each worker starts on first use, so reading a picture needs no display. */
export function startEngine({
  launcher = childLauncher,
  ocr = 'auto',
  clipboard,
  env = process.env,
}: EngineOptions = {}): RunningEngine {
  const file = installedFile('dist', 'worker.js');
  // Node parses extra certificates as it starts. Only the programs that a worker launches can want them.
  const { NODE_EXTRA_CA_CERTS, ...offline } = env;
  const envOf = (name: string) => ({
    ...(name === 'system' || name === 'commands' ? env : offline),
    ORT_DISABLE_TELEMETRY: '1',
    REPRISE_OCR: ocr,
  });
  const workers = Object.fromEntries(
    Object.entries(DEADLINES_MS).map(([name, deadlineMs]) => [
      name,
      new Supervisor({ launcher, file, name, deadlineMs, env: envOf(name) }),
    ]),
  ) as Record<WorkerName, Supervisor>;
  const { capture, OCR, input, hooks, tree, system } = workers;
  const own = OCR.remote('reader', 'read');
  const reader: TextReader = { read: (bitmap, options) => own.read(pixelsOf(bitmap), options) };
  // In a worker of its own, so that no fault in it can reach the other readers.
  const systemOcr = workers['Windows OCR'].remote('systemOcr', 'read');
  const asksSystem = process.platform === 'win32' && ocr === 'auto';
  const images = OCR.remote('images', 'decode', 'encode');

  return {
    reader:
      ocr === 'windows' ? systemReader(reader, systemOcr) : asksSystem ? withSystemScripts(reader, systemOcr) : reader,
    systemOcr,
    desktop: {
      screen: capture.remote('screen', 'displays', 'capture', 'nextChange', 'captureWindow'),
      windows: capture.remote(
        'windows',
        'list',
        'foreground',
        'at',
        'activate',
        'place',
        'setState',
        'close',
        'obstacle',
      ),
      input: remoteInput(input),
      disk,
      hooks: remoteHooks(hooks),
      tree: tree.remote('tree', 'rootOf', 'read', 'changes', 'perform'),
      images: { decode: images.decode, encode: (bitmap, options) => images.encode(pixelsOf(bitmap), options) },
      secrets: system.remote('secrets', 'available', 'get', 'set', 'delete'),
      programs: system.remote('programs', 'launch', 'commandOf'),
      commands: workers.commands.remote('commands', 'run', 'cancel'),
      clipboard: clipboard ?? system.remote('clipboard', 'read', 'write'),
      browser: system.remote('browser', 'start', 'tabs', 'openTab', 'closeTab', 'showTab', 'navigate', 'evaluate'),
    },
    machine: capture.remote('machine', 'describe', 'region'),
    presence: { ...capture.remote('presence', 'idleMs', 'keepAwake'), ...system.remote('presence', 'notify') },
    // In another worker than `presence`, so that neither ends the other's request.
    keepAwake: input.remote('presence', 'keepAwake').keepAwake,
    async warmUp({ pixelsOnly } = {}) {
      await Promise.allSettled([
        OCR.open('reader'),
        capture.open('windows'),
        input.open('input'),
        hooks.open('hearing'),
        pixelsOnly || tree.open('tree'),
      ]);
    },
    pidOf: (worker) => workers[worker].pid,
    async rest() {
      await Promise.all(Object.values(workers).map((worker) => worker.rest()));
    },
    async close() {
      await Promise.all(Object.values(workers).map((worker) => worker.close()));
    },
  };
}
