import { Play, Send, Sparkles } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Flow } from '../../app/flow/model.ts';
import { readFlow } from '../../app/flow/read.ts';
import { allSteps } from '../../app/flow/walk.ts';
import { counted } from '../../app/flow/words.ts';
import type { Asking } from '../../app/main/assist.ts';
import { ask, onPush } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { changingFile, useOpenFlow } from '../timeline/document.ts';
import { Button } from '../ui/controls/button.tsx';
import { closeDialog, Dialog, isDialogOpen, openDialog } from '../ui/feedback/dialog.tsx';
import { CheckField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { attempt, tell } from '../ui/feedback/toasts.tsx';
import { Steps, useModelName, ValueFields, WhatIsSent } from './parts.tsx';
import type { Values } from './parts.tsx';

/** What the run is waiting for consent to. */
let awaited: Asking | undefined;

function ConsentDialog({ asking }: { readonly asking: Asking }) {
  const model = useModelName();
  // Closing the dialog in any other way is a no.
  useEffect(() => () => void (awaited === asking && !isDialogOpen() && ask('activity.control', 'stop')), [asking]);
  const agree = () => {
    awaited = undefined;
    return ask('activity.control', 'resume');
  };
  return 'question' in asking ? (
    <Dialog
      wide
      title="This is what will be sent"
      description={`To ${model}.`}
      submit={{ label: 'Send', icon: Send, run: agree }}
    >
      <WhatIsSent question={asking.question} />
    </Dialog>
  ) : (
    <Dialog title="Try the model's plan?" description={asking.why} submit={{ label: 'Try it', icon: Play, run: agree }}>
      <Steps title="The plan" steps={asking.drafts} />
    </Dialog>
  );
}

async function author(flowId: string, values: Values, review: boolean): Promise<void> {
  const stopListening = onPush('assist.asking', (asking) => {
    const wasOpen = awaited !== undefined;
    awaited = asking;
    if (asking) openDialog(<ConsentDialog asking={asking} />);
    else if (wasOpen) closeDialog();
  });
  const work = changingFile(() => ask('assist.author', { flowId, values, review }));
  const { runId, status, saved } = await work.finally(stopListening);
  if (saved > 0) tell(`${counted(saved, 'step')} written, tried and saved as a new version.`);
  if (status !== 'passed') go({ screen: 'run', runId });
}

function AuthorDialog({ flowId, flow }: { readonly flowId: string; readonly flow: Flow }) {
  const [values, setValues] = useState<Values>({});
  const [review, setReview] = useState(true);
  return (
    <Dialog
      title="Have the model write these steps"
      description={`Reprise runs the flow for real, as far as its last step in plain words, and asks ${useModelName()} about each one.`}
      submit={{ label: 'Start', icon: Play, run: () => attempt(() => author(flowId, values, review)) }}
    >
      <ValueFields params={flow.params} values={values} onChange={setValues} />
      <CheckField
        label="Show me what will be sent, each time"
        hint="A plan that saves, sends or guesses always waits for you."
        value={review}
        onChange={setReview}
      />
    </Dialog>
  );
}

/** Shown while the open flow's only errors are steps in plain words. */
export function AuthorBanner() {
  const { flowId, text, reading } = useOpenFlow();
  const model = useModelName();
  const plainSteps = (flow: Flow | undefined) =>
    flow && allSteps(flow).filter((step) => step.kind === 'freeform' && !step.disabled).length;
  const flow = plainSteps(reading?.partial) ? readFlow(text, { allowFreeform: true }).flow : undefined;
  if (!flow || flowId === undefined) return null;
  const action = model ? (
    <Button icon={Sparkles} onClick={() => openDialog(<AuthorDialog flowId={flowId} flow={flow} />)}>
      Ask the model…
    </Button>
  ) : (
    <Button onClick={() => go({ screen: 'settings' })}>Set up a model</Button>
  );
  return (
    <Notice
      tone="info"
      title={`${counted(plainSteps(flow) ?? 0, 'step')} in plain words cannot run yet`}
      actions={action}
    >
      Reword or record it, or have a model write it once.
    </Notice>
  );
}
