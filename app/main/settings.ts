import { nativeTheme, shell } from 'electron';
import { join } from 'node:path';
import * as z from 'zod';
import { DEFAULT_STOP_KEY } from '../desktop/stop-key.ts';
import { printKeyPress } from '../flow/keys.ts';
import { readSettings, settingsSchema, updateSettings } from '../library/settings.ts';
import type { Settings } from '../library/settings.ts';
import { call, nothing } from './ipc/call.ts';
import type { Services } from './services.ts';

export type SettingsInForce = Settings & Required<Pick<Settings, 'stopKey'>>;

export interface SettingsPushes {
  settings: SettingsInForce;
}

const inForce = (settings: Settings): SettingsInForce => ({
  ...settings,
  stopKey: settings.stopKey ?? DEFAULT_STOP_KEY,
});

export async function stopKeyOf(home: string) {
  const { stopKey } = inForce(await readSettings(home));
  return { chord: stopKey, words: printKeyPress(stopKey) };
}

export function settingsCalls({ library: { home }, engine, push }: Services) {
  const secretName = z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'A name has letters, digits and _ only, and does not start with a digit.');
  return {
    'settings.read': call(nothing, async () => inForce(await readSettings(home))),
    'settings.write': call(settingsSchema, async (wanted) => {
      const settings = inForce(await updateSettings(home, wanted));
      nativeTheme.themeSource = settings.theme;
      push('settings', settings);
    }),
    'settings.showHome': call(nothing, () => shell.showItemInFolder(join(home, 'flows'))),
    'secrets.available': call(nothing, () => engine.desktop.secrets.available()),
    'secrets.set': call(z.object({ name: secretName, value: z.string().min(1) }), ({ name, value }) =>
      engine.desktop.secrets.set(name, value),
    ),
    'secrets.delete': call(secretName, (name) => engine.desktop.secrets.delete(name)),
  };
}
