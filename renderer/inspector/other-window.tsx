import { Play } from 'lucide-react';
import { useState } from 'react';
import type { WindowInfo } from '../../app/desktop/windows.ts';
import { plainWords } from '../../app/flow/display.ts';
import { setWindowTitle } from '../../app/flow/edit/windows.ts';
import { allSteps } from '../../app/flow/walk.ts';
import type { TraceStep } from '../../app/trace/model.ts';
import { WindowGallery } from '../recorder/window-gallery.tsx';
import { ask } from '../shell/ipc.ts';
import { TITLE_HINT } from '../timeline/details/surface-fields.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { continueRun, readStepNow, saveFix } from './step-changes.ts';
import type { StepNow } from './step-changes.ts';
import type { Run } from './run-screen.tsx';

interface UseWindowProps {
  readonly run: Run;
  readonly now: StepNow;
  readonly window: WindowInfo;
  readonly suggested: string;
}

function UseWindowDialog({ run, now, window, suggested }: UseWindowProps) {
  const [title, setTitle] = useState(suggested);
  const { flow, step, stored } = now;
  const block = allSteps(flow).findLast((outer) => outer.kind === 'in' && step.path.startsWith(`${outer.path}.`));
  const name = block?.kind === 'in' ? block.surface : undefined;
  const old = (name === undefined ? flow.surface : flow.surfaces[name])?.title ?? '';

  async function save() {
    if ((await ask('windows.find', title.trim()))?.id !== window.id)
      throw new Error(
        'That title does not fit this window alone. Give more of it, or close the other windows that have it.',
      );
    await saveFix(now, setWindowTitle(stored.text, title.trim(), name));
    attempt(() => continueRun(run, now));
  }

  return (
    <Dialog
      title={`Use "${window.title}"?`}
      description={`From now on the flow looks for this title, and no longer for "${plainWords(old)}".`}
      submit={{ label: 'Save and continue', icon: Play, disabled: !title.trim(), run: save }}
    >
      <TextField label="Window title" hint={TITLE_HINT} value={title} onChange={setTitle} />
      <Notice tone="warn">
        The flow will type and post in this window. Be sure that it is the right program, with the right file open.
      </Notice>
    </Dialog>
  );
}

/** Offers the open windows in place of the one that a step did not find. */
export function OtherWindow({ run, step }: { readonly run: Run; readonly step: TraceStep }) {
  async function use(window: WindowInfo) {
    const [now, { title }] = await Promise.all([readStepNow(run.flowId, step), ask('windows.surface', window.id)]);
    if (now.flow.workflow) throw new Error('A workflow finds its windows by its anchors. Change them in the YAML tab.');
    openDialog(<UseWindowDialog {...{ run, now, window }} suggested={title} />);
  }
  return (
    <div className="scroll padded stack">
      <h2>Is it one of these?</h2>
      <WindowGallery action="Use this one" onPick={use} />
    </div>
  );
}
