import { useState } from 'react';
import type { WindowInfo } from '../../app/desktop/windows.ts';
import type { Flow, Step, Surface } from '../../app/flow/model.ts';
import { plainText } from '../../app/flow/template.ts';
import { LiveView } from '../overlay/live-view.tsx';
import { WindowGallery } from '../recorder/window-gallery.tsx';
import { ask } from '../shell/ipc.ts';
import { Busy } from '../ui/feedback/notice.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';
import { addStep } from './edits.ts';
import { repoint } from './flag-fixes.ts';
import { usePane } from './pane.ts';
import { writtenSentence } from './paths.ts';
import { allSteps, pictureOf } from '../../app/flow/walk.ts';

export function surfaceAt(flow: Flow | undefined, path = ''): Surface | undefined {
  const block = flow && allSteps(flow).findLast((step) => step.kind === 'in' && path.startsWith(`${step.path}.`));
  return block?.kind === 'in' ? flow?.surfaces[block.surface] : flow?.surface;
}

/** That window, if exactly one such is open. */
export async function windowOf(surface: Surface | undefined): Promise<WindowInfo | undefined> {
  const title = surface && plainText(surface.title);
  return title ? ask('windows.find', title) : undefined;
}

/** Sentences with parameters are sought with their usual values. */
function withUsualValues(sentence: string, { params }: Flow): string {
  return params.reduce(
    (filled, { name, default: usual }) => (usual ? filled.replaceAll(`\${${name}}`, () => usual) : filled),
    sentence,
  );
}

export function LivePane({ flow, step }: { readonly flow: Flow; readonly step?: Step }) {
  const surface = surfaceAt(flow, step?.path);
  const found = useLoaded(surface?.title ?? '', () => windowOf(surface));
  const [picked, setPicked] = useState<WindowInfo>();
  const { repointed } = usePane();
  const window = picked ?? found.value;
  if (found.loading) return <Busy>Looking for the window…</Busy>;
  if (!window) {
    return (
      <div className="scroll padded stack">
        <p className="muted">Open the flow's window and pick it here, to see what Reprise reads in it.</p>
        <WindowGallery onPick={setPicked} />
      </div>
    );
  }
  const sentence = step && writtenSentence(step);
  const sought =
    step && sentence ? { sentence: withUsualValues(sentence, flow), picture: pictureOf(step, flow) } : undefined;
  return (
    <LiveView
      windowId={window.id}
      sought={sought}
      onStep={({ sentence, picture, then }) => {
        addStep(sentence, picture);
        if (then) addStep(then);
      }}
      onTarget={repointed && step?.path === repointed ? (pointed) => repoint(step, pointed) : undefined}
    />
  );
}
