import type { WindowInfo } from '../../app/desktop/windows.ts';
import type { Place } from '../../app/flow/edit/step-nodes.ts';
import { recordMore } from '../recorder/record.ts';
import { WindowGallery } from '../recorder/window-gallery.tsx';
import { startRun } from '../run/start-run.tsx';
import { closeDialog, Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { changingFile, useOpenFlow } from './document.ts';
import { usualPlace } from './edits.ts';
import { surfaceAt, windowOf } from './live-pane.tsx';

/** Records more steps into the open flow, in the window that it works in at that place. */
export async function recordAt(place: Place): Promise<void> {
  const { flowId, shown } = useOpenFlow.getState();
  if (flowId === undefined) return;
  const record = (window: WindowInfo) => {
    closeDialog();
    return changingFile(() => recordMore(flowId, window, place));
  };
  const window = await windowOf(surfaceAt(shown, Object.values<string>(place)[0]));
  if (window) return record(window);
  openDialog(
    <Dialog
      title="Which window?"
      description="No open window has the title that this flow looks for. Open the program, and pick its window here."
      wide
    >
      <WindowGallery onPick={record} />
    </Dialog>,
  );
}

export const recordHere = () => recordAt(usualPlace());

/** The run brings the program to where the new steps begin. */
export function runThenRecord(flowId: string): Promise<void> {
  const place = usualPlace();
  return startRun({ flowId, to: 'after' in place ? place.after : undefined }, () => recordAt(place));
}
