import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  CircleStop,
  CircleX,
  LoaderCircle,
  OctagonAlert,
  TriangleAlert,
} from 'lucide-react';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StepStatus } from '../../../app/player/events.ts';
import type { Tone } from './notice.tsx';
import './status.css';

export type Status = StepStatus | 'running';

export const statuses: Record<Status, { readonly word: string; readonly tone: Tone; readonly icon: LucideIcon }> = {
  passed: { word: 'Passed', tone: 'good', icon: CircleCheck },
  failed: { word: 'Failed', tone: 'bad', icon: CircleX },
  blocked: { word: 'Blocked', tone: 'warn', icon: OctagonAlert },
  uncertain: { word: 'Uncertain', tone: 'warn', icon: CircleHelp },
  stopped: { word: 'Stopped', tone: 'plain', icon: CircleStop },
  error: { word: 'Error', tone: 'bad', icon: TriangleAlert },
  skipped: { word: 'Skipped', tone: 'plain', icon: CircleMinus },
  pending: { word: 'Not reached', tone: 'plain', icon: CircleDashed },
  running: { word: 'Running', tone: 'info', icon: LoaderCircle },
};

export function Badge({
  tone = 'plain',
  icon: Icon,
  children,
}: {
  readonly tone?: Tone;
  readonly icon?: LucideIcon;
  readonly children: ReactNode;
}) {
  return (
    <span className={`badge tone-${tone}`}>
      {Icon && <Icon />}
      <span className="clip">{children}</span>
    </span>
  );
}

export function StatusBadge({ status }: { readonly status: Status }) {
  const { word, tone, icon } = statuses[status];
  return (
    <Badge tone={tone} icon={icon}>
      {word}
    </Badge>
  );
}

export function StatusIcon({ status }: { readonly status: Status }) {
  const { word, tone, icon: Icon } = statuses[status];
  return <Icon role="img" aria-label={word} className={`toned tone-${tone} ${status === 'running' ? 'spin' : ''}`} />;
}
