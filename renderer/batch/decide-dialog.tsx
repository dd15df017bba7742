import { Check, RotateCcw } from 'lucide-react';
import { frameAddress } from '../inspector/moments.ts';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/button.tsx';
import { closeDialog, Dialog } from '../ui/dialog.tsx';
import { useLoaded } from '../ui/use-loaded.ts';

interface DecideProps {
  readonly row: number;
  readonly reason?: string;
  readonly runId?: string;
  readonly values: readonly (readonly [label: string, value: string])[];
  readonly decide: (posted: boolean) => Promise<void>;
}

/** The row's values take the focus first, so that Enter cannot give one by accident. */
export function DecideDialog({ row, runId, reason, values, decide: journal }: DecideProps) {
  const { value: frame } = useLoaded(runId ?? '', async () => runId && (await ask('batch.evidence', runId)).frame);
  const decide = (posted: boolean) => journal(posted).then(closeDialog);

  return (
    <Dialog
      wide
      title={`Did row ${row} go through?`}
      description={`${reason} Reprise does not send it again unless you say so.`}
    >
      <p tabIndex={0}>{values.map((pair) => pair.join(': ')).join(' · ')}</p>
      {runId && frame && (
        <figure className="stack tight">
          <img
            className="batch-frame"
            src={frameAddress(runId, frame)}
            alt={`The window when row ${row} was last seen`}
          />
          <figcaption className="muted small">
            The last thing that Reprise saw. The program may have gone on after it, so look there too.
          </figcaption>
        </figure>
      )}
      <div className="row">
        <Button icon={Check} onClick={() => decide(true)}>
          It went through
        </Button>
        <Button icon={RotateCcw} onClick={() => decide(false)}>
          It did not: put it back to do
        </Button>
      </div>
    </Dialog>
  );
}
