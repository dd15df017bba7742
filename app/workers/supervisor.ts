import { RepriseError } from '../desktop/errors.ts';
import type { HookEvent } from '../desktop/hooks.ts';
import { BitmapPacker, BitmapUnpacker } from './bitmap-wire.ts';
import { countFrame } from './frame-gc.ts';
import type { Launcher, WorkerProcess } from './launcher.ts';
import { errorOf } from './protocol.ts';
import type { FromWorker, ServiceName, Services } from './protocol.ts';

const CLOSING_MS = 5_000;
const OUTPUT_KEPT = 2_000;

export interface SupervisorOptions {
  readonly name: string;
  readonly file: string;
  readonly env: NodeJS.ProcessEnv;
  readonly launcher: Launcher;
  /** A call that takes longer means a hang, and the worker is replaced. */
  readonly deadlineMs: number;
}

interface Pending {
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: Error) => void;
  readonly timer: NodeJS.Timeout;
}

/** One process, from its start to its end. */
interface WorkerInstance {
  readonly process: WorkerProcess;
  readonly pending: Map<number, Pending>;
  readonly packer: BitmapPacker;
  readonly unpacker: BitmapUnpacker;
  readonly exited: Promise<void>;
  output: string;
}

/** Keeps one worker: starts it on the first call, and again on the first call after it has died. */
export class Supervisor {
  onEvent?: (event: HookEvent) => void;
  onDeath?: (error: RepriseError) => void;
  #instance?: WorkerInstance;
  #lastId = 0;
  #closing?: Promise<void>;

  constructor(private readonly options: SupervisorOptions) {}

  get pid(): number | undefined {
    return this.#instance?.process.pid;
  }

  /** The named methods of a service, each carried out in this worker. */
  remote<S extends ServiceName, M extends keyof Services[S] & string>(
    service: S,
    ...methods: M[]
  ): Pick<Services[S], M> {
    const entries = methods.map((method) => [method, (...args: unknown[]) => this.#call(service, method, args)]);
    return Object.fromEntries(entries) as Pick<Services[S], M>;
  }

  async open(service: ServiceName): Promise<void> {
    await this.#call(service, undefined, []);
  }

  /** Ends the process unless it has a call in hand. The next call starts another. */
  async rest(): Promise<void> {
    const instance = this.#instance;
    if (instance?.pending.size !== 0) return;
    this.#instance = undefined;
    await this.#end(instance);
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#end(this.#instance));
  }

  async #end(instance: WorkerInstance | undefined): Promise<void> {
    if (!instance) return;
    instance.process.send('close');
    const timer = setTimeout(() => instance.process.kill(), CLOSING_MS);
    await instance.exited;
    clearTimeout(timer);
  }

  #call(service: ServiceName, method: string | undefined, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const { name, deadlineMs } = this.options;
      if (this.#closing) throw new RepriseError('WORKER_DIED', `The ${name} worker has been closed.`);
      const instance = (this.#instance ??= this.#start());
      const id = ++this.#lastId;
      instance.process.send({ id, service, method, args: args.map((arg) => instance.packer.pack(arg)) });
      const timer = setTimeout(() => {
        this.#markDead(instance, `gave no answer to ${service}.${method ?? 'open'} in ${deadlineMs / 1000} s`);
        instance.process.kill();
      }, deadlineMs);
      instance.pending.set(id, { resolve, reject, timer });
    });
  }

  #start(): WorkerInstance {
    const { name, file, env, launcher } = this.options;
    let markExited = () => {};
    const instance: WorkerInstance = {
      pending: new Map(),
      packer: new BitmapPacker(),
      unpacker: new BitmapUnpacker(),
      output: '',
      exited: new Promise((resolve) => (markExited = resolve)),
      process: launcher({
        name,
        file,
        env,
        onMessage: (message) => this.#receive(instance, message),
        onOutput(text) {
          instance.output = (instance.output + text).slice(-OUTPUT_KEPT);
          if (env.REPRISE_DEBUG) process.stderr.write(`[${name}] ${text}`);
        },
        onExit: (how) => {
          this.#markDead(instance, how);
          markExited();
        },
      }),
    };
    return instance;
  }

  #receive(instance: WorkerInstance, message: FromWorker): void {
    if ('event' in message) return this.onEvent?.(message.event);
    const pending = instance.pending.get(message.id);
    if (!pending) return;
    instance.pending.delete(message.id);
    clearTimeout(pending.timer);
    if ('failure' in message) return pending.reject(errorOf(message.failure, this.options.name));
    const value = instance.unpacker.unpack(message.value);
    countFrame(value);
    pending.resolve(value);
  }

  #markDead(instance: WorkerInstance, how: string): void {
    if (this.#instance !== instance) return;
    this.#instance = undefined;
    const cause = /^\w*Error\b.*$/m.exec(instance.output)?.[0];
    const ending = this.#closing ? 'has been closed.' : `${how}${cause ? ` (${cause})` : ''}. Reprise starts it again.`;
    const error = new RepriseError('WORKER_DIED', `The ${this.options.name} worker ${ending}`, {
      cause: instance.output,
    });
    for (const { reject, timer } of instance.pending.values()) {
      clearTimeout(timer);
      reject(error);
    }
    instance.pending.clear();
    if (!this.#closing) this.onDeath?.(error);
  }
}
