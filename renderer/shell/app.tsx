import { Tooltip } from 'radix-ui';
import type { DragEvent } from 'react';
import { ActivityBanner } from '../activity/banner.tsx';
import { AttentionScreen } from '../attention/attention-screen.tsx';
import { BatchScreen } from '../batch/batch-screen.tsx';
import { takeAsData } from '../batch/source.ts';
import { RunScreen } from '../inspector/run-screen.tsx';
import { LibraryScreen } from '../library/library-screen.tsx';
import { LiveScreen } from '../recorder/live-screen.tsx';
import { PickScreen } from '../recorder/pick-screen.tsx';
import { startPractice } from '../recorder/practice.tsx';
import { RunsScreen } from '../runs/runs-screen.tsx';
import { SchedulesScreen } from '../schedules/schedules-screen.tsx';
import { SettingsScreen } from '../settings/settings-screen.tsx';
import { chooseFileToOpen, openFile, useFilesFromOutside } from '../sharing/open-file.tsx';
import { TeamScreen } from '../team/team-screen.tsx';
import { FlowScreen } from '../timeline/flow-screen.tsx';
import { DialogHost, openDialog } from '../ui/feedback/dialog.tsx';
import { attempt, Toasts } from '../ui/feedback/toasts.tsx';
import { useCommands } from './commands.ts';
import { Fallback } from './fallback.tsx';
import { usePush } from './ipc.ts';
import { KeysDialog } from './keys-dialog.tsx';
import { go, useRoute } from './navigation.ts';
import type { Route } from './navigation.ts';
import { Rail } from './rail.tsx';

function screenFor(route: Route) {
  switch (route.screen) {
    case 'library':
      return <LibraryScreen />;
    case 'pick':
      return <PickScreen />;
    case 'live':
      return <LiveScreen window={route.window} practice={route.practice} />;
    case 'flow':
      return <FlowScreen flowId={route.flowId} select={route.select} />;
    case 'batch':
      return <BatchScreen flowId={route.flowId} />;
    case 'runs':
      return <RunsScreen batch={route.batch} />;
    case 'run':
      return <RunScreen runId={route.runId} />;
    case 'schedules':
      return <SchedulesScreen select={route.select} />;
    case 'team':
      return <TeamScreen />;
    case 'attention':
      return <AttentionScreen />;
    case 'settings':
      return <SettingsScreen />;
  }
}

function allowFiles(event: DragEvent) {
  if (event.dataTransfer.types.includes('Files')) event.preventDefault();
}

function dropFile(event: DragEvent) {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  const path = window.reprise.pathOf(file);
  if (!takeAsData(path)) attempt(() => openFile(path));
}

export function App() {
  const { route } = useRoute();
  useFilesFromOutside();
  useCommands({
    record: () => go({ screen: 'pick' }),
    import: chooseFileToOpen,
    find: () => document.querySelector<HTMLElement>('input[type=search]')?.focus(),
    practise: startPractice,
    'show-flows': () => go({ screen: 'library' }),
    'show-runs': () => go({ screen: 'runs' }),
    'show-schedules': () => go({ screen: 'schedules' }),
    'show-team': () => go({ screen: 'team' }),
    'show-attention': () => go({ screen: 'attention' }),
    'show-settings': () => go({ screen: 'settings' }),
    'show-keys': () => openDialog(<KeysDialog />),
  });
  usePush('command', (command) => {
    // The timeline has an undo of its own; a dialog's fields and the other screens use the browser's.
    const isNative = route.screen !== 'flow' || document.activeElement?.closest('[role=dialog]');
    if ((command === 'undo' || command === 'redo') && isNative) document.execCommand(command);
  });

  return (
    <Tooltip.Provider delayDuration={400}>
      <div className="app" onDragOver={allowFiles} onDropCapture={dropFile}>
        <Rail />
        <div className="pane">
          <ActivityBanner />
          <Fallback key={JSON.stringify(route)}>{screenFor(route)}</Fallback>
        </div>
      </div>
      <DialogHost />
      <Toasts />
    </Tooltip.Provider>
  );
}
