import { Notice } from '../ui/feedback/notice.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { Controls } from './controls.tsx';
import { headline, useActivity } from './store.ts';

/** The control bar's buttons again, in the main window, where the keyboard reaches them. */
export function ActivityBanner() {
  const { activity } = useActivity();
  return (
    activity && (
      <div className="banners">
        <Notice tone="info" title={headline(activity)} actions={<Controls activity={activity} />}>
          <Sentence
            text={
              activity.hold?.next ?? activity.steps.at(-1)?.intent ?? `${activity.stopKey} stops it from any window.`
            }
          />
        </Notice>
      </div>
    )
  );
}
