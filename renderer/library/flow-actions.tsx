import { Copy, FolderOpen, Pencil, Share, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { ask } from '../shell/ipc.ts';
import { go, useRoute } from '../shell/navigation.ts';
import { startExport } from '../sharing/export-dialog.tsx';
import { saveNow } from '../timeline/document.ts';
import { Dialog, openDialog } from '../ui/feedback/dialog.tsx';
import { TextField } from '../ui/controls/fields.tsx';
import type { MenuItem } from '../ui/controls/menu.tsx';
import { tell } from '../ui/feedback/toasts.tsx';

function RenameDialog({ flowId, name: old }: { readonly flowId: string; readonly name: string }) {
  const [name, setName] = useState(old);

  async function rename() {
    await saveNow();
    const { id } = await ask('library.rename', { flowId, name });
    if (useRoute.getState().route.screen === 'flow') go({ screen: 'flow', flowId: id });
  }

  return (
    <Dialog
      title="Rename the flow"
      description="Its versions and runs stay with it."
      submit={{ label: 'Rename', disabled: !name.trim(), run: rename }}
    >
      <TextField label="Name" value={name} onChange={setName} />
    </Dialog>
  );
}

async function duplicate(flowId: string) {
  await saveNow();
  const { id } = await ask('library.duplicate', flowId);
  tell(`Made "${id}".`, { label: 'Open', run: () => go({ screen: 'flow', flowId: id }) });
}

async function remove(flowId: string, name: string) {
  await saveNow();
  const token = await ask('library.remove', flowId);
  go({ screen: 'library' });
  tell(`Deleted "${name}".`, { label: 'Undo', run: () => ask('library.undoRemove', token) });
}

/** The same menu in the library and in the open flow. */
export const flowActions = (flowId: string, name: string): MenuItem[][] => [
  [
    { label: 'Rename…', icon: Pencil, run: () => openDialog(<RenameDialog flowId={flowId} name={name} />) },
    { label: 'Duplicate', icon: Copy, run: () => duplicate(flowId) },
    { label: 'Export…', icon: Share, run: () => startExport(flowId) },
    { label: 'Show the file', icon: FolderOpen, run: () => ask('library.reveal', flowId) },
  ],
  [{ label: 'Delete', icon: Trash2, run: () => remove(flowId, name) }],
];
