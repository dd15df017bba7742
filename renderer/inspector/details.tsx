import { labelFor } from '../../app/flow/display.ts';
import type { Picture } from '../../app/flow/model.ts';
import type { Source } from '../../app/locate/place.ts';
import type { TraceLine, TraceStep } from '../../app/trace/model.ts';
import { outputText } from '../../app/values/table.ts';
import { percent } from '../../app/values/text.ts';
import { distinctCandidates } from '../overlay/marks.tsx';
import { WholePicture } from '../overlay/step-picture.tsx';
import { TreeView } from '../overlay/tree-view.tsx';
import { ask } from '../shell/ipc.ts';
import { Sentence } from '../ui/sentence.tsx';
import { Badge, statuses } from '../ui/feedback/status.tsx';
import { Tabs } from '../ui/controls/tabs.tsx';
import type { Tab } from '../ui/controls/tabs.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { useRemembered } from '../ui/hooks/use-remembered.ts';
import { duration } from '../ui/words.ts';
import { decisionOf } from './moments.ts';
import type { Run } from './run-screen.tsx';

const sources: Record<Source, string> = {
  tree: 'the name that the program gives it',
  picture: 'its picture',
  text: 'its words',
  shape: 'its shape',
  vision: 'a guessed position',
};
const commits = {
  sending: 'Sent, not confirmed',
  uncertain: 'Sent, not confirmed',
  confirmed: 'Sent and confirmed',
  rejected: 'Sent and rejected',
  unsent: 'Not sent',
};

function Search({ step, recorded }: { readonly step?: TraceStep; readonly recorded?: Picture }) {
  const decision = step && decisionOf(step);
  if (!decision)
    return <p className="muted">This step looked for no button or field. The log says what it waited for.</p>;
  const { sought, located } = decision;
  return (
    <>
      <section className="stack tight">
        <h2>Looked for</h2>
        <Sentence text={sought} />
        {recorded && <WholePicture picture={recorded} />}
      </section>
      <section className="stack tight">
        <h2>Found</h2>
        <p>{located.status === 'found' ? `The green box, by ${sources[located.source]}.` : located.reason}</p>
        {located.status === 'found' && located.degraded && (
          <p className="toned tone-warn">
            It no longer looks as it was recorded. Record this step again before it stops a run.
          </p>
        )}
        <ol className="stack tight" aria-label="Candidates">
          {distinctCandidates(located).map(({ text, score, lost, source }, index) => (
            <li key={index} className="candidate">
              <span
                className={`mark-tag ${lost === undefined && located.status === 'found' ? 'mark-chosen' : 'mark-lost'}`}
              >
                {index + 1}
              </span>
              <span className="grow">
                <b>{text || (source === 'picture' ? 'Like the recorded picture' : 'A control with no words')}</b>{' '}
                <span className="muted small figure">{percent(score)}</span>
                <span className="muted small">
                  {lost ?? (located.status === 'found' ? 'Chosen' : 'One of several that fit')}
                </span>
              </span>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}

function Log({ run, step }: { readonly run: Run; readonly step?: TraceStep }) {
  const { log, inputs, decisions } = step ?? run.model.outside;
  const entries = [
    ...log,
    ...inputs.map(({ at, description }) => ({ at, message: description })),
    ...decisions.slice(-1).flatMap(({ at, located }) => located.notes.map((message) => ({ at, message }))),
    ...(step?.result
      ? [{ at: step.startedAt + step.result.durationMs, message: statuses[step.result.status].word }]
      : []),
  ].sort((a, b) => a.at - b.at);
  if (entries.length === 0) return <p className="muted">This step did not have to wait for anything.</p>;
  return (
    <ol className="log">
      {entries.map(({ at, message }, index) => (
        <li key={index}>
          <span className="muted small figure">{duration(Math.max(0, at - (step?.startedAt ?? 0)))}</span> {message}
        </li>
      ))}
    </ol>
  );
}

function Pairs({ pairs, none }: { readonly pairs: readonly (readonly [string, string])[]; readonly none: string }) {
  if (pairs.length === 0) return <p className="muted">{none}</p>;
  return (
    <dl className="pairs">
      {pairs.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd className="muted">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function SavedTree({ runId, name }: { readonly runId: string; readonly name: string }) {
  const { value, error } = useLoaded(name, () => ask('runs.tree', { runId, name }));
  return value ? <TreeView root={value} /> : <p className="muted">{error}</p>;
}

interface DetailsProps {
  readonly run: Run;
  readonly step?: TraceStep;
  readonly recorded?: Picture;
  readonly lines: readonly TraceLine[];
}

export function Details({ run, step, recorded, lines }: DetailsProps) {
  const [tab, setTab] = useRemembered<string>('inspector-tab', 'target');
  const values = Object.entries({ ...run.model.params, ...run.outcome?.outputs }).map(
    ([name, value]) => [labelFor(name), outputText(value)] as const,
  );
  const tabs: Tab<string>[] = [
    {
      id: 'target',
      label: 'Target',
      content: (
        <>
          {step?.commit && (
            <div>
              <Badge tone={step.commit === 'confirmed' ? 'good' : 'warn'}>{commits[step.commit]}</Badge>
            </div>
          )}
          {step?.result?.reason && (
            <section className="stack tight">
              <h2>What happened</h2>
              <p>{step.result.reason}</p>
            </section>
          )}
          <Search step={step} recorded={recorded} />
        </>
      ),
    },
    { id: 'log', label: 'Log', content: <Log run={run} step={step} /> },
    {
      id: 'text',
      label: 'Text',
      content: (
        <Pairs
          pairs={lines.map(({ text, confidence }) => [text, `${percent(confidence)} sure`])}
          none="No text was read in this picture."
        />
      ),
    },
    {
      id: 'values',
      label: 'Values',
      content: <Pairs pairs={values} none="This run had no parameters and remembered nothing." />,
    },
    ...(step?.tree ? [{ id: 'tree', label: 'Tree', content: <SavedTree runId={run.runId} name={step.tree} /> }] : []),
  ];
  const inScroller = ({ content, ...rest }: Tab<string>) => ({
    ...rest,
    content: (
      <div className="scroll stack loose side-panel" tabIndex={0}>
        {content}
      </div>
    ),
  });
  return <Tabs label="About this step" tabs={tabs.map(inScroller)} value={tab} onChange={setTab} />;
}
