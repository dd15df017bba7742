import { Play, Send } from 'lucide-react';
import { useState } from 'react';
import { startRun } from '../run/start-run.tsx';
import { ask } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { attempt, complain, messageOf, tell } from '../ui/feedback/toasts.tsx';
import { Steps, useModelName, ValueFields, WhatIsSent } from './parts.tsx';
import type { Values } from './parts.tsx';

interface Blocked {
  readonly runId: string;
  readonly flowId: string;
  readonly isBatchRow: boolean;
}

type Repair = Answer<'repair.open'>;
type Props = { readonly run: Blocked; readonly repair: Repair };

async function tryIt({ runId, flowId, isBatchRow }: Blocked, values: Values): Promise<void> {
  const { saved, path, next, runId: trial } = await ask('repair.try', { runId, values });
  if (!saved) {
    complain('The repair did not work, so nothing was saved.');
    return go({ screen: 'run', runId: trial });
  }
  tell('The repair worked, and is saved as a new version.');
  if (isBatchRow) return go({ screen: 'batch', flowId });
  go({ screen: 'flow', flowId, select: path });
  if (next === undefined) return;
  const rest = () => startRun({ flowId, continues: trial, from: next });
  openDialog(
    <Dialog
      title="The step is repaired"
      description="The steps after it have not been played."
      submit={{ label: 'Play the rest', icon: Play, run: () => attempt(rest) }}
    />,
  );
}

function Change({ run, repair: { was, recorded, commits, needs, proposal } }: Props) {
  const [values, setValues] = useState<Values>({});
  return (
    <Dialog
      wide
      title="Repair this step"
      description={`${proposal?.why} It is tried in the window now, and saved only if it works.`}
      submit={{ label: 'Approve and try', icon: Play, run: () => attempt(() => tryIt(run, values)) }}
    >
      <div className="assist-sides">
        <Steps title="Was" steps={[{ sentence: was, picture: recorded }]} />
        <Steps title="Becomes" steps={proposal?.drafts ?? []} />
      </div>
      {commits && (
        <Notice tone="warn" title="Trying it changes the business system">
          It sends, once, what the blocked run did not send.
        </Notice>
      )}
      <ValueFields params={needs} values={values} onChange={setValues} />
    </Dialog>
  );
}

function Offer({ run, repair }: Props) {
  const model = useModelName();
  async function send() {
    const proposal = await ask('repair.ask', run.runId);
    openDialog(<Change run={run} repair={{ ...repair, proposal }} />);
  }
  return (
    <Dialog
      wide
      title="Ask the model for a repair?"
      description={`Reprise cannot tell what replaced it. This is what will be sent, once, to ${model}.`}
      submit={{ label: 'Send', icon: Send, run: send }}
    >
      {repair.question && <WhatIsSent question={repair.question} />}
    </Dialog>
  );
}

const noRepair = (why: string) => openDialog(<Dialog title="There is no safe repair" description={why} />);

export async function suggestRepair(run: Blocked): Promise<void> {
  const repair = await ask('repair.open', run).catch((error: unknown) => noRepair(messageOf(error)));
  if (!repair) return;
  if (repair.proposal) openDialog(<Change run={run} repair={repair} />);
  else if (repair.question) openDialog(<Offer run={run} repair={repair} />);
  else noRepair('Nothing in the window clearly replaced it. Use "Fix this step", or set up a model in the settings.');
}
