import { inputOf } from '../../flow/traits/table.ts';
import type { Action, Handler } from '../../flow/model.ts';
import { printAction } from '../../flow/sentences/print.ts';
import { perform } from '../actions/perform.ts';
import { awaitResponse } from '../actions/response.ts';
import { holdsNow } from '../checks/watcher.ts';
import { judgeAside } from '../commit/aside.ts';
import type { AsideContext } from '../commit/aside.ts';
import { Commit } from '../commit/commit.ts';
import { Rehearsed } from '../commit/rehearsed.ts';
import { asHalt, blocked } from '../halt.ts';
import type { Call } from './run.ts';

const DEFAULT_LIMIT = 10;

/** Thrown when a handler asks for its phase to begin again. */
export class RetryPhase extends Error {}

/** What a handler or a fallback must know of the step that it serves. */
export interface Served extends AsideContext {
  readonly key: string;
  readonly path: string;
}

/** A handler's or a fallback's action. One that may be a commit is journalled like any other, and sent once. */
export async function performAside(call: Call, action: Action, served: Served, name: string): Promise<void> {
  const { options } = call.session;
  const intent = printAction(action);
  const key = `${served.key}/${name}`;
  const aside = await judgeAside(call, action, served);
  if (aside === 'repeat' || (aside === 'commit' && call.session.hasSent(key)))
    throw blocked('needs-person', `"${intent}" was not done, because that might send a commit a second time.`);
  const isJournalled = aside === 'commit' || (aside === 'unknown' && options.rehearse);
  const handling = inputOf(action).isWorded ? 'sure' : 'journalled';
  const commit = isJournalled ? new Commit(call, { key, path: served.path, intent }, handling) : undefined;
  const dialogs = call.run.win?.dialogs;
  dialogs?.acceptAll();
  const act = () => perform(call, action);
  try {
    const acted = await (commit ? commit.send(action, act) : act());
    if (acted) await awaitResponse(call, acted, false);
  } catch (error) {
    if (error instanceof Rehearsed) throw error;
    throw (await commit?.settle(asHalt(error))) ?? error;
  } finally {
    dialogs?.endHandling();
  }
  await commit?.settle();
}

/** The handlers that are active in a phase or a sentence flow, and how often they have fired there. */
export class Recovery {
  private fired = 0;

  constructor(
    readonly handlers: readonly Handler[],
    private readonly limit = DEFAULT_LIMIT,
  ) {}

  get isSpent(): boolean {
    return this.fired >= this.limit;
  }

  async triggered(call: Call): Promise<Handler | undefined> {
    for (const handler of this.handlers) if (await holdsNow(call, handler.trigger, false)) return handler;
    return undefined;
  }

  /** An action that cannot be done is passed over: the step's own check decides whether the handler helped. */
  async fire(call: Call, handler: Handler, served: Served): Promise<void> {
    this.fired++;
    call.degrade(`"${handler.name}" came up, and is answered as the flow says`);
    const { win } = call.run;
    call.isRecovering = true;
    for (const [index, action] of handler.actions.entries()) {
      call.progress.renew();
      try {
        const followsValues = handler.actions.slice(0, index).some((before) => inputOf(before).enters);
        await performAside(call, action, { ...served, followsValues }, `${handler.name}.${index}`);
      } catch (error) {
        const halt = asHalt(error);
        if (error instanceof Rehearsed || halt.status === 'stopped' || halt.status === 'uncertain') throw error;
        call.progress.log(halt.message);
      }
    }
    call.isRecovering = false;
    call.run.win = win;
  }
}
