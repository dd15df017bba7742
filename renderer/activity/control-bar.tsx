import { plainWords } from '../../app/flow/display.ts';
import type { Activity } from '../../app/main/activity/activities.ts';
import { StepPicture } from '../overlay/step-picture.tsx';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { StatusIcon } from '../ui/feedback/status.tsx';
import { Controls } from './controls.tsx';
import { headline, useActivity } from './store.ts';
import './control-bar.css';

/** It takes the first row, which is all that shows where there is little room. */
function IncludeQuestion({ title }: { readonly title: string }) {
  return (
    <main className="pane bar">
      <div className="row bar-head">
        <span className="bar-light tone-warn" />
        <div className="grow">
          <h1 className="clip" aria-live="assertive">
            Record this window too?
          </h1>
          <div className="muted clip bar-key">{title}</div>
        </div>
        <Button look="primary" onClick={() => void ask('activity.include', true)}>
          Yes
        </Button>
        <Button onClick={() => void ask('activity.include', false)}>No</Button>
      </div>
      <p className="bar-words muted">What you do there becomes part of the flow only if you say Yes.</p>
    </main>
  );
}

function Latest({
  activity: { kind, phase, hold, steps, scheduled, countdown, task },
}: {
  readonly activity: Activity;
}) {
  if (countdown !== undefined)
    return (
      <p className="bar-words">
        <b className="clip bar-flow">{scheduled}</b>
        needs the mouse and keyboard. After "Not now", it asks again in 10 minutes.
      </p>
    );
  if (hold?.why === 'touched')
    return <p className="bar-words">You moved the mouse or pressed a key. Press Resume and let go.</p>;
  if (hold?.next)
    return (
      <p className="bar-words">
        <Sentence text={hold.next} />
      </p>
    );
  if (task && steps.length === 0) return <p className="bar-words">{task}</p>;
  if (steps.length === 0) {
    const advice =
      kind === 'running'
        ? 'Hands off the mouse and keyboard.'
        : phase === 'active'
          ? 'Do the task as you always do. Your steps appear here.'
          : 'Wait a moment before you begin.';
    return <p className="bar-words muted">{advice}</p>;
  }
  return (
    <ol className="bar-steps">
      {task && <li className="bar-task">{task}</li>}
      {steps.slice(task ? -2 : 0).map(({ number, intent, status, picture }, index) => (
        <li key={index} className="row">
          <span className="muted small figure">{number}</span>
          <span className="grow clip">
            <Sentence text={intent} />
          </span>
          {picture && <StepPicture picture={picture} width={96} height={28} />}
          {status && <StatusIcon status={status} />}
        </li>
      ))}
    </ol>
  );
}

/** The whole page of the small window that stays on top. Where there is little room, only its first row shows. */
export function ControlBar() {
  const { activity } = useActivity();
  if (!activity) return null;
  if (activity.otherWindow !== undefined && activity.phase === 'active')
    return <IncludeQuestion title={activity.otherWindow} />;
  const tone =
    activity.hold || activity.countdown !== undefined || activity.phase !== 'active'
      ? 'warn'
      : activity.kind === 'recording'
        ? 'bad'
        : 'info';
  return (
    <main className="pane bar">
      <div className="row bar-head">
        <span className={`bar-light tone-${tone}`} />
        <div className="grow">
          <h1 className="clip" aria-live="polite">
            {headline(activity)}
            {activity.hold?.next && <span className="bar-when-low">: {plainWords(activity.hold.next)}</span>}
          </h1>
          <div className="muted clip bar-key">
            {activity.stopKey} {activity.countdown === undefined ? 'stops' : 'also puts it off'}
          </div>
        </div>
        <Controls activity={activity} />
      </div>
      <Latest activity={activity} />
    </main>
  );
}
