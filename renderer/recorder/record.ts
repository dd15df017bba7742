import { create } from 'zustand';
import type { WindowInfo } from '../../app/desktop/windows.ts';
import type { Place } from '../../app/flow/edit/step-nodes.ts';
import { ask } from '../shell/ipc.ts';
import type { Answer } from '../shell/ipc.ts';
import { go } from '../shell/navigation.ts';
import { complain, tell } from '../ui/feedback/toasts.tsx';

/** What the recorder asks the analyst to look at, for the flow that was recorded last. */
export const useRecorded = create<Partial<Answer<'record.start'>>>(() => ({}));

async function record(...request: Parameters<typeof ask<'record.start'>>) {
  const recorded = await ask(...request);
  useRecorded.setState(recorded, true);
  if (recorded.failure) complain(recorded.failure);
  else if (recorded.steps === 0) tell('Nothing was recorded. Click or type in the window before you stop.');
  return recorded;
}

export async function recordNewFlow(name: string, window: WindowInfo, task?: string): Promise<void> {
  const { flowId } = await record('record.start', { windowId: window.id, into: { name }, task });
  if (flowId !== undefined) go({ screen: 'flow', flowId });
}

export async function recordMore(flowId: string, window: WindowInfo, place: Place): Promise<void> {
  await record('record.start', { windowId: window.id, into: { flowId, place } });
}
