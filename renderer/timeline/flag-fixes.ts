import type { Pointed } from '../../app/assist/pointing.ts';
import { setStepPicture } from '../../app/flow/edit/sections.ts';
import { setSentence } from '../../app/flow/edit/steps.ts';
import type { Step } from '../../app/flow/model.ts';
import { printAction } from '../../app/flow/sentences/print.ts';
import type { Flag } from '../../app/recorder/recording.ts';
import { labelOf } from '../overlay/ready-steps.tsx';
import { useRecorded } from '../recorder/record.ts';
import { edit, useOpenFlow } from './document.ts';
import { showPane } from './pane.ts';

/** The recorder's flags and offers for a step, for as long as the flow is as it was recorded or fixed. */
export function useFlags({ path }: Step): { flags: Flag[]; offers: Flag[] } {
  const { text, flags = [], offers = [] } = useRecorded();
  const isAsRecorded = useOpenFlow((open) => open.text === text);
  const own = (all: readonly Flag[]) => all.filter((flag) => isAsRecorded && flag.path === path);
  return { flags: own(flags), offers: own(offers) };
}

/** Such a change moves no step, so the recorder's other flags still hold. */
export function fixing(isFixed: (flag: Flag) => boolean, change: (text: string) => string): void {
  const { text, flags, offers } = useRecorded.getState();
  const wasAsRecorded = useOpenFlow.getState().text === text;
  edit(change);
  const [left, offered] = [flags, offers].map((all) => all?.filter((flag) => !isFixed(flag)));
  if (wasAsRecorded) useRecorded.setState({ text: useOpenFlow.getState().text, flags: left, offers: offered });
}

/** Gives a step the target that the analyst pointed at. */
export function repoint(step: Step, { target, picture }: Pick<Pointed, 'target' | 'picture'>): void {
  if (step.kind !== 'act' || !('target' in step.action)) return;
  const sentence = printAction({ ...step.action, target });
  fixing(
    ({ path, fix }) => path === step.path && fix.kind === 'point',
    (text) => setStepPicture(setSentence(text, step.path, sentence), step.path, picture, labelOf(target)),
  );
  showPane('step');
}
