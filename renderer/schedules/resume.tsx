import { ask } from '../shell/ipc.ts';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { Notice } from '../ui/feedback/notice.tsx';

/** Asks first if the flow has come to do more than was agreed. */
export async function resumeSchedule(id: string, name: string): Promise<void> {
  const permissions = await ask('schedules.unconsented', id);
  const resume = () => ask('schedules.resume', { id, permissions });
  if (permissions.length === 0) return resume();
  openDialog(
    <Dialog
      title={`Allow "${name}" to do more?`}
      description="The flow was changed outside the app. Allow this only if you know who changed it, and why."
      submit={{ label: 'Allow and resume', run: resume }}
    >
      <Notice tone="warn" title="It now does this too">
        {permissions.join('\n')}
      </Notice>
    </Dialog>,
  );
}
