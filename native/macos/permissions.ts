import { RepriseError } from '../../app/desktop/errors.ts';
import type { Limit } from '../../app/desktop/machine.ts';
import { ax, cg } from './frameworks.ts';

const PERMISSIONS = {
  capture: { name: 'Screen Recording', purpose: 'see windows', isGiven: cg.mayCapture, ask: cg.askToCapture },
  input: { name: 'Accessibility', purpose: 'click and type', isGiven: ax.isTrusted, ask: cg.askToPost },
  hooks: {
    name: 'Input Monitoring',
    purpose: 'record and to hear the stop key',
    isGiven: cg.mayListen,
    ask: cg.askToListen,
  },
};

type Need = keyof typeof PERMISSIONS;

function missing(check: Need): Limit {
  const { name, purpose } = PERMISSIONS[check];
  return {
    check,
    blocking: true,
    message: `macOS has not given the ${name} permission, which Reprise needs to ${purpose}.`,
    advice: `Open System Settings > Privacy & Security > ${name}, switch on Reprise (or the terminal that runs it) and start it again. After an update it may look switched on and not count: remove Reprise from that list and add it again.`,
  };
}

/** Without a permission macOS fails silently: titles are empty, captures show the wallpaper and input is dropped. */
export function requirePermission(need: Need): void {
  if (PERMISSIONS[need].isGiven()) return;
  // Asking is what puts Reprise on the list in System Settings.
  PERMISSIONS[need].ask();
  const { message, advice } = missing(need);
  throw new RepriseError('NOT_ALLOWED', `${message} ${advice}`);
}

export function macLimits(isGiven = (need: Need) => PERMISSIONS[need].isGiven()): Limit[] {
  return [
    ...(Object.keys(PERMISSIONS) as Need[]).filter((need) => !isGiven(need)).map(missing),
    {
      check: 'input',
      blocking: false,
      message: 'Reprise has not been tested on macOS, and cannot maximise a window there.',
      advice: 'Watch each flow the first time that it runs.',
    },
    {
      check: 'tree',
      blocking: false,
      message: 'On macOS Reprise reads no accessibility tree.',
      advice: 'Sentence flows work from pixels. Run workflows that use selectors on Windows or Linux.',
    },
  ];
}
