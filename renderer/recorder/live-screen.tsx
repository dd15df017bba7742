import { CircleDot } from 'lucide-react';
import { useState } from 'react';
import type { WindowInfo } from '../../app/desktop/windows.ts';
import { steadyTitle } from '../../app/flow/window-title.ts';
import { LiveView } from '../overlay/live-view.tsx';
import type { ReadyStep } from '../overlay/ready-steps.tsx';
import { useStopKey } from '../settings/store.ts';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { firstStepFlow } from '../timeline/edits.ts';
import { Button } from '../ui/controls/button.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import { Screen } from '../ui/layout/screen.tsx';
import { PRACTICE_TASK, PracticeTask } from './practice.tsx';
import { recordNewFlow } from './record.ts';
import './live-screen.css';

export function LiveScreen({ window, practice }: { readonly window: WindowInfo; readonly practice?: boolean }) {
  const suggested = practice ? 'My first order' : `Task in ${steadyTitle(window.title)}`;
  const [typed, setTyped] = useState(suggested);
  const name = typed.trim() || suggested;
  const stopKey = useStopKey();

  async function beginWith(step: ReadyStep) {
    const text = firstStepFlow(name, window.title, step, await ask('record.locale'));
    const { id } = await ask('library.create', { name, text });
    go({ screen: 'flow', flowId: id });
  }

  const record = (
    <Button
      icon={CircleDot}
      look="record"
      onClick={() => recordNewFlow(name, window, practice ? PRACTICE_TASK : undefined)}
    >
      Start recording
    </Button>
  );
  return (
    <Screen
      title={window.title}
      detail="What Reprise sees in this window"
      back={{ label: 'Pick another window', run: () => go({ screen: 'pick' }) }}
      actions={record}
    >
      <LiveView windowId={window.id} onStep={beginWith}>
        <h2>{practice ? 'Your first flow' : 'Show the task once'}</h2>
        <TextField label="Name of the flow" value={typed} onChange={setTyped} />
        <ol className="how-to">
          <li>
            Press <b>Start recording</b>. This window steps aside.
          </li>
          {practice ? (
            <PracticeTask />
          ) : (
            <>
              <li>Do the task as you always do, up to the message that says it worked.</li>
              <li>
                Press <b>Stop</b> on the small bar.
              </li>
            </>
          )}
        </ol>
        <p className="muted small">
          <kbd>{stopKey}</kbd> stops it too. What you type into a password field is never written down.
        </p>
      </LiveView>
    </Screen>
  );
}
