import { create } from 'zustand';
import { printKeyPress } from '../../app/flow/keys.ts';
import type { SettingsInForce } from '../../app/main/settings.ts';
import { ask, onPush } from '../shell/ipc.ts';
import { messageOf } from '../ui/feedback/toasts.tsx';

export const useSettings = create<{ settings?: SettingsInForce; error?: string }>(() => ({}));

export const useStopKey = () =>
  useSettings(({ settings }) => (settings ? printKeyPress(settings.stopKey) : 'The stop key'));

function adopt(settings: SettingsInForce) {
  document.documentElement.dataset.theme = settings.theme;
  useSettings.setState({ settings, error: undefined });
}

export function followTheme(): void {
  onPush('settings', adopt);
  ask('settings.read').then(adopt, (error: unknown) => useSettings.setState({ error: messageOf(error) }));
}

export const changeSettings = (change: Partial<SettingsInForce>) =>
  ask('settings.write', { ...useSettings.getState().settings, ...change });
