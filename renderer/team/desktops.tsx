import { CircleCheck, Hourglass, MonitorOff, Moon, Play } from 'lucide-react';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';
import { Badge } from '../ui/feedback/status.tsx';
import { ago } from '../ui/words.ts';
import type { TeamView } from './view.ts';

const STATES = {
  working: { word: 'Working', tone: 'info', icon: Play },
  idle: { word: 'Ready', tone: 'good', icon: CircleCheck },
  waiting: { word: 'Not ready', tone: 'warn', icon: Hourglass },
  resting: { word: 'Paused by failures', tone: 'warn', icon: Moon },
  offline: { word: 'Offline', tone: 'plain', icon: MonitorOff },
} as const;

export function Desktops({ desktops }: { readonly desktops: NonNullable<TeamView['desktops']> }) {
  return (
    <section className="stack tight">
      <h2>Desktops</h2>
      {desktops.length === 0 ? (
        <p className="muted">None has joined yet. Each needs Reprise and a token with the role “desktop”.</p>
      ) : (
        <ul className="card lines" aria-label="Desktops">
          {desktops.map(({ desktop, name, state, reason, seenAt }) => {
            const { word, tone, icon } = STATES[state];
            const remark = state === 'offline' ? `Last heard ${ago(seenAt)}.` : reason;
            return (
              <li key={desktop} className="stack tight">
                <div className="row">
                  <h3 className="grow clip" title={name}>
                    {name}
                  </h3>
                  <Badge tone={tone} icon={icon}>
                    {word}
                  </Badge>
                </div>
                {remark && <p className="muted small">{remark}</p>}
                {state === 'resting' && (
                  <div className="row">
                    <Button onClick={() => ask('team.wake', { desktop })}>Put it back to work</Button>
                  </div>
                )}
              </li>
            );
          })}
        </ul>
      )}
    </section>
  );
}
