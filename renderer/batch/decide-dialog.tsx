import { Check, RotateCcw } from 'lucide-react';
import { useState } from 'react';
import { frameAddress } from '../inspector/moments.ts';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { closeDialog, Dialog } from '../ui/feedback/dialog.tsx';
import { CheckField } from '../ui/controls/fields.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';

interface DecideProps {
  readonly row: number;
  readonly reason?: string;
  readonly runId?: string;
  readonly values: readonly (readonly [label: string, value: string])[];
  /** The team's desktop that had the row, if it has not reported on it. */
  readonly silentDesktop?: string;
  readonly decide: (posted: boolean) => Promise<void>;
}

/** The row's values take the focus first, so that Enter cannot give one by accident. */
export function DecideDialog({ row, runId, reason, values, silentDesktop, decide: journal }: DecideProps) {
  const [isOff, setOff] = useState(false);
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
      {silentDesktop !== undefined && (
        <CheckField
          label={`${silentDesktop} is switched off, and I have looked in the program since`}
          hint="It has not reported on this row. If it is only frozen, it may still post it. Once it is back, it sends its pictures and often settles the row itself."
          value={isOff}
          onChange={setOff}
        />
      )}
      <div className="row">
        <Button icon={Check} onClick={() => decide(true)}>
          It went through
        </Button>
        <Button icon={RotateCcw} disabled={silentDesktop !== undefined && !isOff} onClick={() => decide(false)}>
          It did not: put it back to do
        </Button>
      </div>
    </Dialog>
  );
}
