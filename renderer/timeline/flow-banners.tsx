import { labelFor, splitFirstSentence } from '../../app/flow/display.ts';
import type { Finding } from '../../app/flow/model.ts';
import { outputText } from '../../app/values/table.ts';
import { AuthorBanner } from '../assist/author.tsx';
import { Comparison } from '../library/comparison.tsx';
import { useRecorded } from '../recorder/record.ts';
import { ask } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { Button } from '../ui/controls/button.tsx';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { statuses } from '../ui/feedback/status.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { ago, duration } from '../ui/words.ts';
import { saveNow, settleConflict, useOpenFlow } from './document.ts';
import { showPane } from './pane.ts';
import { recordAt } from './record-steps.tsx';
import type { LatestRun } from './run-button.tsx';

function compare(before: string, after: string, description: string) {
  openDialog(
    <Dialog title="What differs" description={description} wide>
      <Comparison before={before} after={after} />
    </Dialog>,
  );
}

function LastRun({
  latest: { runId, status, startedAt, durationMs, reason, outputs },
}: {
  readonly latest: NonNullable<LatestRun>;
}) {
  if (status === 'running') return null;
  const { word, tone } = statuses[status];
  const remembered = Object.entries(outputs).map(([name, value]) => `${labelFor(name)}: ${outputText(value)}`);
  const title = `${word} ${ago(startedAt)}${status === 'passed' && durationMs !== undefined ? `, in ${duration(durationMs)}` : ''}`;
  return (
    <Notice
      tone={tone}
      title={title}
      actions={
        <Button onClick={() => go({ screen: 'run', runId })}>{status === 'passed' ? 'See the run' : 'See why'}</Button>
      }
    >
      {reason ? splitFirstSentence(reason)[0] : remembered.join(' · ')}
    </Notice>
  );
}

function LeftOut() {
  const { text, dropped = [] } = useRecorded();
  if (!useOpenFlow((open) => open.text === text) || dropped.length === 0) return null;
  return (
    <details className="small">
      <summary>What you did that needs no step</summary>
      <ul>
        {dropped.map(({ reason, times }) => (
          <li key={reason}>
            {reason} {times > 1 && `(${times} times)`}
          </li>
        ))}
      </ul>
    </details>
  );
}

interface FlowBannersProps {
  readonly flowId: string;
  /** Findings that lie in no step. */
  readonly general: readonly Finding[];
  readonly latest: LatestRun;
  readonly neverRun: boolean;
}

/** The one thing about the open flow that most needs saying. */
export function FlowBanners({ flowId, general, latest, neverRun }: FlowBannersProps) {
  const batch = useLoaded(`${flowId} ${latest?.runId}`, () => ask('runs.latestBatch', flowId));
  const { text, past, conflict, reloaded, failure, shown } = useOpenFlow();
  const lacksReset = shown?.reset.length === 0 && shown.steps.length > 0 && !shown.workflow;
  const finding = general.find(({ severity }) => severity === 'error');

  function notice() {
    if (conflict) {
      const choices = (
        <>
          <Button onClick={() => compare(text, conflict.text, 'Red is only in yours; green is only in the file.')}>
            Compare
          </Button>
          <Button onClick={() => settleConflict('theirs')}>Use the file</Button>
          <Button onClick={() => settleConflict('mine')}>Keep mine</Button>
        </>
      );
      return (
        <Notice tone="warn" title="Another program changed this flow while you were editing" actions={choices}>
          Whichever you choose, the other stays under Versions.
        </Notice>
      );
    }
    if (failure) {
      return (
        <Notice
          tone="bad"
          title="The flow's file cannot be reached"
          actions={<Button onClick={saveNow}>Try again</Button>}
        >
          {failure}
        </Notice>
      );
    }
    if (finding) {
      return (
        <Notice
          tone="bad"
          title={`Line ${finding.line} of the flow's text has a mistake`}
          actions={<Button onClick={() => showPane('yaml')}>Show the text</Button>}
        >
          {finding.message}
        </Notice>
      );
    }
    if (reloaded) {
      const see = (
        <Button onClick={() => compare(past.at(-1)?.text ?? '', text, 'Red was taken out; green was put in.')}>
          See what changed
        </Button>
      );
      return (
        <Notice tone="info" title="Another program changed this flow. You are looking at its new text." actions={see} />
      );
    }
    if (batch.value) {
      const { id, file, status, startedAt, summary } = batch.value;
      const see = <Button onClick={() => go({ screen: 'runs', batch: id })}>See the rows</Button>;
      return <Notice tone={statuses[status].tone} title={`${file}, ${ago(startedAt)}: ${summary}`} actions={see} />;
    }
    if (neverRun && !batch.loading)
      return (
        <Notice
          tone="info"
          actions={lacksReset && <Button onClick={() => recordAt({ endOf: 'reset' })}>Record the way back</Button>}
        >
          Read the steps. When they say what you mean, open the window at its starting screen and press Run.
          {lacksReset && ' If you also show the way back to that screen, one rejected row will not stop a batch.'}
          <LeftOut />
        </Notice>
      );
    return latest && <LastRun latest={latest} />;
  }

  return (
    <div className="banners">
      <AuthorBanner />
      {notice()}
    </div>
  );
}
