import { DEFAULT_STOP_KEY } from '../../app/desktop/stop-key.ts';
import { findWindow } from '../../app/desktop/window-family.ts';
import { printFlow } from '../../app/flow/print.ts';
import { allSteps } from '../../app/flow/walk.ts';
import { startRecording } from '../../app/recorder/record.ts';

/** Records for as long as `show` takes. It is given the recording, and the text of each draft so far. */
export async function record(engine, title, show, options = {}) {
  const drafts = [];
  const window = findWindow(await engine.desktop.windows.list(), title);
  const onDraft = ({ flow }) => drafts.push(printFlow(flow));
  const recording = await startRecording(engine, {
    name: 'Task',
    window,
    title,
    stopKey: DEFAULT_STOP_KEY,
    onDraft,
    ...options,
  });
  try {
    await show(recording, drafts);
  } finally {
    recording.stop();
  }
  const { flow, flags, offers, dropped } = await recording.finished;
  const text = printFlow(flow);
  if (process.env.REPRISE_DEBUG) console.log(text.split('\npictures:')[0], flags);
  return { flow, flags, offers, dropped, text, drafts, sentences: allSteps(flow).map(({ intent }) => intent) };
}
