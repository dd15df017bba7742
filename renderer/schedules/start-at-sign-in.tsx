import { ask } from '../shell/ipc.ts';
import { CheckField } from '../ui/controls/fields.tsx';
import { attempt } from '../ui/feedback/toasts.tsx';
import { useLoaded } from '../ui/hooks/use-loaded.ts';

export function StartAtSignIn() {
  const { value = false, reload } = useLoaded('sign-in', () => ask('schedules.startsAtSignIn'));
  return (
    <CheckField
      label="Start Reprise when I sign in"
      hint="It waits in the tray, as it does when you close this window."
      value={value}
      onChange={(isOn) => attempt(() => ask('schedules.startAtSignIn', isOn).finally(reload))}
    />
  );
}
