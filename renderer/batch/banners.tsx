import { FolderOpen, RefreshCw } from 'lucide-react';
import { counted } from '../../app/flow/words.ts';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/controls/button.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import type { BatchId, BatchView } from './source.ts';
import type { How } from './start-dialog.tsx';
import { showRows, useBatchScreen } from './store.ts';

interface BannersProps {
  readonly id: BatchId;
  readonly view: BatchView;
  /** Gives what opens the dialog for that way to run. */
  readonly open: (how: How) => () => void;
}

/** What keeps the batch from running, how its last session ended, and what is left for the analyst to do. */
export function Banners({ id, view: { name, problem, table }, open }: BannersProps) {
  const { ending } = useBatchScreen();
  const { uncertain = 0 } = table?.counts ?? {};
  const seeWhy = ending?.runId && (
    <Button onClick={() => go({ screen: 'run', runId: ending.runId ?? '' })}>See the run</Button>
  );
  return (
    <div className="banners">
      {problem && (
        <Notice tone="bad" title={table ? 'This file cannot be run as it is' : 'This file cannot be read'}>
          {problem.replace(id.source.data, name)}
        </Notice>
      )}
      {ending?.reason && (
        <Notice tone={ending.status === 'passed' || ending.status === 'stopped' ? 'info' : 'warn'} actions={seeWhy}>
          {ending.reason}
        </Notice>
      )}
      {table && !table.hasBegun && table.postedElsewhere > 0 && !problem && (
        <Notice
          tone="warn"
          title={`${table.postedElsewhere.toLocaleString('en')} of ${counted(table.total, 'row')} already posted by this flow`}
          actions={
            <>
              {table.due > 0 && <Button onClick={open('resume')}>Post only the others</Button>}
              <Button onClick={open('again')}>Post every row</Button>
            </>
          }
        >
          The table says when, and from which file. A row that recurs, such as a monthly rent, is posted again only if
          you say so.
        </Notice>
      )}
      {uncertain > 0 && (
        <Notice
          tone="warn"
          title={`${counted(uncertain, 'row')} may have gone through`}
          actions={<Button onClick={() => showRows({ status: 'uncertain', page: 0 })}>Show</Button>}
        >
          Look in the program, then press Decide beside each. The other rows can go on meanwhile.
        </Notice>
      )}
      {table?.resultsFile && table.due === 0 && uncertain === 0 && !problem && (
        <Notice
          tone={table.counts.passed === table.total ? 'good' : 'info'}
          title={`${table.counts.passed ?? 0} of ${counted(table.total, 'row')} passed`}
          actions={
            <>
              {table.retriable > 0 && (
                <Button icon={RefreshCw} onClick={open('retry')}>
                  Try the others again
                </Button>
              )}
              <Button icon={FolderOpen} onClick={() => ask('batch.reveal', id)}>
                Show the results
              </Button>
            </>
          }
        >
          {table.retriable > 0 &&
            'A row that you correct in the spreadsheet comes back to do once you save. If the flow or the program was at fault, fix that and try them again.'}
        </Notice>
      )}
    </div>
  );
}
