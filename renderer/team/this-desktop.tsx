import { ask } from '../shell/ipc.ts';
import { StartAtSignIn } from '../schedules/start-at-sign-in.tsx';
import { Button } from '../ui/controls/button.tsx';
import { CheckField } from '../ui/controls/fields.tsx';
import { Notice } from '../ui/feedback/notice.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import type { TeamView } from './view.ts';

function statusOf({ isPaused, playing, waiting, refusal }: TeamView['desk']): string {
  if (playing) return `Playing rows of "${playing}".`;
  return refusal ?? (isPaused ? 'This desktop takes no rows.' : (waiting ?? 'Ready. The team has no rows to do.'));
}

export function ThisDesktop({ desk }: { readonly desk: TeamView['desk'] }) {
  const { isPaused, request, allowed } = desk;
  return (
    <section className="stack team-desk">
      <h2>This desktop</h2>
      {request ? (
        <Notice
          tone="warn"
          title={`"${request.name}" does more than type and click`}
          actions={
            <Button onClick={() => ask('team.allow', { flow: request.name, permissions: request.permissions })}>
              Allow it here
            </Button>
          }
        >
          {request.permissions.join('\n')}
        </Notice>
      ) : (
        <Notice tone={isPaused ? 'plain' : 'info'}>{statusOf(desk)}</Notice>
      )}
      <CheckField
        label="Take rows from the hub"
        hint="Reprise counts down before it takes the mouse and keyboard. The stop key turns this off."
        value={!isPaused}
        onChange={(isOn) => attempt(() => ask('team.takeRows', isOn))}
      />
      <StartAtSignIn />
      {allowed.length > 0 && (
        <>
          <h2>Allowed on this desktop</h2>
          <ul className="card lines" aria-label="Allowed on this desktop">
            {allowed.map(({ flow, permissions }) => (
              <li key={flow} className="row">
                <div className="grow">
                  <h3>{flow}</h3>
                  <p className="muted small">{permissions.join('\n')}</p>
                </div>
                <Button onClick={() => ask('team.allow', { flow, permissions: [] })}>Take back</Button>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
