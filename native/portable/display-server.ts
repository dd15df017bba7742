export type DisplayServer = 'windows' | 'macos' | 'x11' | 'wayland' | 'none';

export const NO_DISPLAY_MESSAGE =
  'There is no display: DISPLAY is not set. Run Reprise in a desktop session, or under xvfb-run.';

export function displayServerOf(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): DisplayServer {
  if (platform === 'win32') return 'windows';
  if (platform === 'darwin') return 'macos';
  const saysX11 = env.XDG_SESSION_TYPE === 'x11' && env.DISPLAY;
  if (env.WAYLAND_DISPLAY && !saysX11) return 'wayland';
  return env.DISPLAY ? 'x11' : 'none';
}
