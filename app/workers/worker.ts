import type { SystemHooks } from '../desktop/hooks.ts';
import { nativePorts } from '../../native/ports.ts';
import type { OcrEngine } from '../sight/text/reading.ts';
import { BitmapPacker, BitmapUnpacker } from './bitmap-wire.ts';
import { countFrame } from './frame-gc.ts';
import { failureOf } from './protocol.ts';
import type { Call, FromWorker, ServiceName, Services, ToWorker } from './protocol.ts';

/** Electron's channel to a utility process. */
interface ParentPort {
  on(event: 'message', listener: (message: { data: ToWorker }) => void): void;
  postMessage(message: FromWorker): void;
}

const LEAVING_MS = 4_000;

const parentPort = (process as { parentPort?: ParentPort }).parentPort;
const send = (message: FromWorker) =>
  parentPort ? parentPort.postMessage(message) : process.send?.(message, () => {});

function hearingOf(hooks: SystemHooks): Services['hearing'] {
  let stop: (() => Promise<void>) | undefined;
  let queue = Promise.resolve();
  const inTurn = (change: () => Promise<void>) => (queue = queue.then(change, change));
  return {
    start: (swallowed) =>
      inTurn(async () => {
        await hooks.swallow?.(swallowed);
        stop ??= await hooks.listen((event) => send({ event }));
      }),
    stop: () =>
      inTurn(async () => {
        await hooks.swallow?.([]);
        await stop?.().finally(() => (stop = undefined));
      }),
  };
}

const openers: { [S in ServiceName]: () => Promise<Services[S]> } = {
  ...nativePorts,
  hearing: async () => hearingOf(await nativePorts.hooks()),
  reader: async () =>
    (await import('./reading.ts')).openReader({ engine: process.env.REPRISE_OCR as OcrEngine | undefined }),
};

const opened = new Map<ServiceName, Promise<object>>();
const packer = new BitmapPacker();
const unpacker = new BitmapUnpacker();
/** A worker that sent nothing must release nothing: another run may be driving this desktop. */
let hasSentInput = false;

function open(name: ServiceName): Promise<object> {
  let service = opened.get(name);
  if (!service) {
    service = openers[name]();
    opened.set(name, service);
    service.catch(() => opened.delete(name));
  }
  return service;
}

async function answer({ id, service, method, args }: Call): Promise<void> {
  try {
    hasSentInput ||= service === 'input' && method !== undefined && method !== 'pointer';
    const unpacked = args.map((arg) => unpacker.unpack(arg));
    const port = (await open(service)) as Record<string, (...args: unknown[]) => unknown>;
    const value = method === undefined ? undefined : await port[method]?.(...unpacked);
    send({ id, value: packer.pack(value) });
    [...unpacked, value].forEach(countFrame);
  } catch (error) {
    send({ id, failure: failureOf(error) });
  }
}

async function leave(): Promise<void> {
  setTimeout(() => process.exit(), LEAVING_MS);
  try {
    if (hasSentInput) await ((await open('input')) as Services['input']).restore();
    for (const name of ['browser', 'commands'] as const)
      await ((await opened.get(name)) as { close(): Promise<void> } | undefined)?.close();
  } finally {
    process.exit();
  }
}

const receive = (message: ToWorker) => void (message === 'close' ? leave() : answer(message));

if (parentPort) parentPort.on('message', ({ data }) => receive(data));
else process.on('message', receive);
process.on('disconnect', () => void leave());
process.on('SIGTERM', () => void leave());
// Ctrl+C is the parent's to handle: it still needs its workers to finish cleanly.
process.on('SIGINT', () => {});
// The parent may have gone while this file was loading.
if (!parentPort && !process.connected) void leave();
