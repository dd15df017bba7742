import type { Action } from '../../flow/model.ts';
import { traitsOf } from '../../flow/traits/table.ts';
import { awaitReady } from '../window/busy.ts';
import type { Opening } from '../window/dialogs.ts';
import { beforeScrolling } from '../entered/before-press.ts';
import { moveFile, saveTable } from '../files/changes.ts';
import { awaitDownload } from '../files/download.ts';
import { rememberFromPdf } from '../files/pdf-value.ts';
import { Disturbed, Halt } from '../halt.ts';
import type { Call } from '../run/run.ts';
import { rememberTable } from '../tables/remember-table.ts';
import { setChecked } from './checkbox.ts';
import { click } from './click.ts';
import { fill } from './fill.ts';
import { press } from './keys.ts';
import { drag, hover } from './pointing.ts';
import type { Pictures } from './pointing.ts';
import { remember, rememberCount, rememberValue } from './remember.ts';
import type { Acted } from './response.ts';
import { select } from './select.ts';
import { type } from './type.ts';

const MAX_ATTEMPTS = 5;

function dispatch(call: Call, action: Action, pictures: Pictures): Promise<Acted | void> {
  switch (action.kind) {
    case 'click':
      return click(call, action, pictures);
    case 'hover':
      return hover(call, action, pictures);
    case 'drag':
      return drag(call, action, pictures);
    case 'fill':
      return fill(call, action, pictures);
    case 'type':
      return type(call, action);
    case 'press':
      return press(call, action);
    case 'set-checked':
      return setChecked(call, action, pictures);
    case 'select':
      return select(call, action, pictures);
    case 'remember':
      return remember(call, action, pictures);
    case 'remember-count':
      return rememberCount(call, action);
    case 'remember-table':
      return rememberTable(call, action, pictures);
    case 'remember-value':
      return rememberValue(call, action);
    case 'remember-pdf':
      return rememberFromPdf(call, action);
    case 'download':
      return awaitDownload(call, action);
    case 'save':
      return saveTable(call, action);
    case 'move-file':
    case 'rename-file':
      return moveFile(call, action);
    case 'run-flow':
      throw new Halt(
        'error',
        'value',
        "A fallback or a popup's answer cannot run another flow. Make that a step of the task.",
      );
    case 'workflow':
      return call.run.workflow.perform(action.action, call);
  }
}

/** Performs an action once. When it is disturbed before it could do harm, it looks again and begins anew. */
export async function perform(
  call: Call,
  action: Action,
  pictures: Pictures = {},
  opening: Opening = 'any',
): Promise<Acted | undefined> {
  const { gate, progress } = call;
  gate.opening = opening;
  const { aim, setsState = false, reads = false } = traitsOf(action);
  const movesFocus = action.kind === 'click' || setsState;
  const maySeekSuggestion =
    action.kind === 'click' &&
    action.target.kind === 'label' &&
    !action.target.noun &&
    !action.target.within &&
    !gate.isCommit;
  gate.beforeScrolling = movesFocus && !call.isRecovering ? () => beforeScrolling(call, maySeekSuggestion) : undefined;
  for (let attempt = 1; ; attempt++) {
    gate.sent = false;
    try {
      if (!call.isRecovering && (aim === 'window' || gate.isCommit)) await awaitReady(call, gate.isCommit || reads);
      return (await dispatch(call, action, pictures)) ?? undefined;
    } catch (error) {
      const harmless = !gate.sent || (setsState && !gate.isCommit);
      if (!(error instanceof Disturbed) || !harmless || attempt === MAX_ATTEMPTS) throw error;
      const note = `${error.message} Beginning the step again`;
      // Finding the target afresh is no weaker evidence.
      if (error.why === 'changed' || error.why === 'busy') progress.log(note);
      else call.degrade(note);
      progress.renew();
    } finally {
      gate.afterSending = undefined;
    }
  }
}
