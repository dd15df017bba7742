import { ChevronDown, Download, Eye, Play, RefreshCw, RotateCcw, StepForward } from 'lucide-react';
import { counted } from '../../app/flow/words.ts';
import { ask } from '../shell/ipc.ts';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { tell } from '../ui/feedback/toasts.tsx';
import type { BatchId, BatchView, Table } from './source.ts';
import type { How } from './start-dialog.tsx';

interface BatchButtonProps {
  readonly id: BatchId;
  readonly view?: BatchView;
  readonly isBusy: boolean;
  /** Gives what opens the dialog for that way to run. */
  readonly open: (how: How) => () => void;
}

function runLabel({ due, hasBegun, postedElsewhere }: Table): string {
  if (hasBegun) return `Go on with ${counted(due, 'row')}`;
  return `Run ${counted(due, postedElsewhere > 0 ? 'new row' : 'row')}`;
}

/** Runs the rows that are due. Its menu has the other ways to run. */
export function BatchButton({ id, view, isBusy, open }: BatchButtonProps) {
  async function saveResults() {
    const name = await ask('batch.saveResults', id);
    if (name !== undefined) tell(`Saved "${name}".`);
  }

  const table = view?.table;
  const isOff = isBusy || !table;
  const cannotResume = isOff || view?.problem !== undefined;
  const hasResults = table !== undefined && (table.hasBegun || table.postedElsewhere > 0);
  return (
    <div className="split-button">
      <Button icon={Play} look="primary" disabled={cannotResume || !table?.due} onClick={open('resume')}>
        {table?.due ? runLabel(table) : 'Run'}
      </Button>
      <Menu
        trigger={<IconButton icon={ChevronDown} look="primary" label="Other ways to run" disabled={isOff} />}
        groups={[
          [
            { label: 'Rehearse one row', icon: Eye, disabled: cannotResume || !table?.due, run: open('rehearse') },
            {
              label: 'Try one row step by step',
              icon: StepForward,
              disabled: cannotResume || !table?.due,
              run: open('step'),
            },
          ],
          [
            {
              label: 'Try the halted rows again',
              icon: RefreshCw,
              disabled: cannotResume || !table?.retriable,
              run: open('retry'),
            },
            {
              label: 'Post every row again',
              icon: RotateCcw,
              disabled: !hasResults && view?.problem === undefined,
              run: open('again'),
            },
          ],
          [
            {
              label: 'Save the results as…',
              icon: Download,
              disabled: cannotResume || !hasResults,
              run: saveResults,
            },
          ],
        ]}
      />
    </div>
  );
}
