import { Check, Pause, Play, Square, StepForward } from 'lucide-react';
import type { Activity } from '../../app/main/activity/activities.ts';
import { ask } from '../shell/ipc.ts';
import { Button } from '../ui/controls/button.tsx';

const control = (wish: 'pause' | 'resume' | 'step' | 'stop') => () => void ask('activity.control', wish);

export function Controls({ activity: { hold, phase, scheduled, countdown } }: { readonly activity: Activity }) {
  if (countdown !== undefined)
    return (
      <Button look="primary" onClick={control('stop')}>
        Not now
      </Button>
    );
  return (
    <>
      {!hold && scheduled === undefined && (
        <Button icon={Pause} disabled={phase !== 'active'} onClick={control('pause')}>
          Pause
        </Button>
      )}
      {hold?.why === 'stepping' && (
        <Button icon={StepForward} look="primary" onClick={control('step')}>
          Step
        </Button>
      )}
      {hold && (
        <Button
          icon={hold.why === 'manual' ? Check : Play}
          look={hold.why === 'stepping' ? 'plain' : 'primary'}
          onClick={control('resume')}
        >
          {hold.why === 'manual' ? 'Done' : 'Resume'}
        </Button>
      )}
      <Button icon={Square} look="record" disabled={phase === 'finishing'} onClick={control('stop')}>
        Stop
      </Button>
    </>
  );
}
