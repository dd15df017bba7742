import {
  Code,
  Ellipsis,
  GitCompare,
  History,
  ListOrdered,
  ListTree,
  Redo2,
  ScanEye,
  Share,
  SlidersHorizontal,
  Undo2,
} from 'lucide-react';
import { useEffect, useMemo } from 'react';
import { plainWords } from '../../app/flow/display.ts';
import { countSteps } from '../../app/flow/numbers.ts';
import { counted } from '../../app/flow/words.ts';
import { flowActions } from '../library/flow-actions.tsx';
import { Versions } from '../library/versions.tsx';
import { useRecorded } from '../recorder/record.ts';
import { startRun } from '../run/start-run.tsx';
import { FlowHealth } from '../runs/flow-health.tsx';
import { useCommands } from '../shell/commands.ts';
import { ask, usePush } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { startExport } from '../sharing/export-dialog.tsx';
import { TreePane } from '../tree/tree-pane.tsx';
import { Button, IconButton } from '../ui/controls/button.tsx';
import { isDialogOpen } from '../ui/feedback/dialog.tsx';
import { Menu } from '../ui/controls/menu.tsx';
import { Opening, Screen } from '../ui/layout/screen.tsx';
import { Split } from '../ui/layout/split.tsx';
import { Tabs } from '../ui/controls/tabs.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { closeFlow, openFlow, redo, undo, useOpenFlow } from './document.ts';
import { FlowBanners } from './flow-banners.tsx';
import { FlowDetails } from './details/flow-details.tsx';
import { LivePane } from './live-pane.tsx';
import { showPane, usePane } from './pane.ts';
import { findingsByStep } from './paths.ts';
import { allSteps } from '../../app/flow/walk.ts';
import { RunButton } from './run-button.tsx';
import { StepEditor } from './step-editor.tsx';
import { Timeline } from './timeline.tsx';
import { YamlPane } from './yaml-pane.tsx';

const back = { label: 'All flows', run: () => go({ screen: 'library' }) };

/** A text field would take these keys for its own undo, which knows nothing of the cards. */
function undoKeys(event: KeyboardEvent) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !['z', 'y'].includes(key) || isDialogOpen()) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

function Editor({ flowId }: { readonly flowId: string }) {
  const { text, stored, reading, shown, selected, past, future, conflict, failure, epoch } = useOpenFlow();
  const { pane } = usePane();
  const recorded = useRecorded();
  const latest = useLoaded(flowId, () => ask('runs.latest', flowId));
  usePush('run.changed', (change) => change.flowId === flowId && !document.hidden && latest.reload());
  usePush('activity', (activity) => !activity && latest.reload());

  const steps = useMemo(() => (shown ? allSteps(shown) : []), [shown]);
  const findings = useMemo(() => {
    const grouped = findingsByStep(text, reading?.partial ? steps : [], reading?.findings ?? []);
    for (const { path, message } of recorded.text === text ? (recorded.flags ?? []) : []) {
      grouped.set(path, [...(grouped.get(path) ?? []), { severity: 'warning', message, line: 1, column: 1 }]);
    }
    return grouped;
  }, [text, steps, reading, recorded]);
  const step = steps.find(({ path }) => path === selected);
  const canRun = reading?.flow !== undefined && !conflict;
  const name = shown?.name || flowId;

  useCommands({
    undo,
    redo,
    export: () => startExport(flowId),
    run: () => canRun && startRun({ flowId }),
    step: () => canRun && startRun({ flowId, stepping: true }),
  });

  const saved = text === stored?.text ? 'Saved' : conflict || failure ? 'Not saved' : 'Saving…';
  const detail = [
    counted(shown ? countSteps(shown) : 0, 'step'),
    shown?.surface && `in ${plainWords(shown.surface.title)}`,
  ]
    .filter(Boolean)
    .join(' ');
  const actions = (
    <>
      <IconButton icon={Undo2} label="Undo" keys="Ctrl+Z" disabled={past.length === 0} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" keys="Ctrl+Y" disabled={future.length === 0} onClick={redo} />
      <Menu trigger={<IconButton icon={Ellipsis} label="More for this flow" />} groups={flowActions(flowId, name)} />
      <Button icon={Share} disabled={!canRun} onClick={() => startExport(flowId)}>
        Export
      </Button>
      <RunButton flowId={flowId} disabled={!canRun} step={step} latest={latest.value} />
    </>
  );
  const panes = (
    <Tabs
      label="About the flow"
      value={
        shown
          ? pane === 'tree' && !shown.workflow
            ? 'step'
            : pane
          : pane === 'versions' || pane === 'runs'
            ? pane
            : 'yaml'
      }
      onChange={showPane}
      tabs={[
        {
          id: 'step',
          label: 'Step',
          icon: ListOrdered,
          content: shown && (
            <StepEditor
              latest={latest.value}
              key={`${epoch} ${selected}`}
              flow={shown}
              step={step}
              findings={findings.get(selected ?? '-') ?? []}
            />
          ),
        },
        { id: 'live', label: 'Live', icon: ScanEye, content: shown && <LivePane flow={shown} step={step} /> },
        ...(shown?.workflow ? [{ id: 'tree', label: 'Tree', icon: ListTree, content: <TreePane /> } as const] : []),
        {
          id: 'details',
          label: 'Details',
          icon: SlidersHorizontal,
          content: shown && <FlowDetails key={epoch} flow={shown} />,
        },
        { id: 'yaml', label: 'YAML', icon: Code, content: <YamlPane /> },
        { id: 'runs', label: 'Runs', icon: History, content: <FlowHealth flowId={flowId} /> },
        { id: 'versions', label: 'Versions', icon: GitCompare, content: <Versions flowId={flowId} /> },
      ]}
    />
  );

  return (
    <Screen title={name} detail={`${detail} · ${saved}`} back={back} actions={actions}>
      <FlowBanners
        flowId={flowId}
        neverRun={!latest.loading && !latest.value && !latest.error}
        general={findings.get('') ?? []}
        latest={latest.value}
      />
      <Split
        id="flow"
        parts={[
          { size: '52%', least: 360, content: <Timeline flowId={flowId} findings={findings} latest={latest.value} /> },
          { least: 380, content: panes },
        ]}
      />
    </Screen>
  );
}

export function FlowScreen({ flowId, select }: { readonly flowId: string; readonly select?: string }) {
  const isOpen = useOpenFlow((open) => open.flowId === flowId && open.stored !== undefined);
  const failure = useOpenFlow((open) => (open.flowId === flowId ? open.failure : undefined));

  useEffect(() => {
    void openFlow(flowId, select ?? 'steps.0');
    window.addEventListener('keydown', undoKeys, true);
    return () => {
      window.removeEventListener('keydown', undoKeys, true);
      closeFlow();
    };
  }, [flowId, select]);

  if (isOpen) return <Editor flowId={flowId} />;
  return <Opening what="flow" title={flowId} back={back} failure={failure} />;
}
