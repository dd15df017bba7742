import { messageOf } from '../../desktop/errors.ts';
import type { RunningEngine } from '../engine.ts';
import type { MachineFinding } from './finding.ts';

interface Check {
  readonly check: MachineFinding['check'];
  readonly optional?: boolean;
  readonly advice: string;
  /** Gives what was found, or throws. It sends no input. */
  readonly attempt: (engine: RunningEngine) => Promise<string>;
}

const REINSTALL = 'install Reprise again (in a checkout: npm ci && npm run build)';
const IS_WINDOWS = process.platform === 'win32';
const ALLOW = 'Ask your IT department whether security software blocks Reprise.';

export const STORE_ADVICE = `${
  IS_WINDOWS
    ? "Ask your IT department to allow Windows' Credential Manager."
    : 'Unlock your keyring, or on Linux install one such as gnome-keyring.'
} Until then, type secrets in for each run, or give them in environment variables.`;

/** Two dark bars on white: enough to make the recogniser run. */
function samplePicture() {
  const [width, height] = [64, 48];
  const pixels = new Uint32Array(width * height).fill(0xffffffff);
  for (let y = 10; y < 22; y++) for (const x of [24, 30]) pixels.fill(0xff000000, y * width + x, y * width + x + 2);
  return { width, height, data: new Uint8Array(pixels.buffer) };
}

const CHECKS: readonly Check[] = [
  {
    check: 'display',
    advice: 'Start Reprise from a desktop session. On a Linux server, put xvfb-run before the command.',
    async attempt({ desktop }) {
      const displays = await desktop.screen.displays();
      return displays.map(({ box, scale }) => `${box.width}×${box.height} at ${Math.round(scale * 100)}%`).join(', ');
    },
  },
  {
    check: 'capture',
    advice: `Unlock the screen. If it still fails, ${REINSTALL}.`,
    async attempt({ desktop }) {
      for (const { box } of await desktop.screen.displays()) await desktop.screen.capture(box);
      const obstacle = await desktop.windows.obstacle('');
      if (obstacle) throw new Error(obstacle.message);
      const count = (await desktop.windows.list()).filter(({ title }) => title).length;
      return `The screen can be captured, and ${count === 1 ? '1 window is' : `${count} windows are`} open.`;
    },
  },
  {
    check: 'input',
    advice: `${IS_WINDOWS ? ALLOW : 'An X server needs the XTEST extension.'} If it still fails, ${REINSTALL}.`,
    async attempt({ desktop }) {
      const { x, y } = await desktop.input.pointer();
      return `Input is available; the pointer is at ${x}, ${y}.`;
    },
  },
  {
    check: 'hooks',
    advice: `${IS_WINDOWS ? ALLOW : 'An X server needs the RECORD extension.'} If it still fails, ${REINSTALL}.`,
    async attempt({ desktop }) {
      const stop = await desktop.hooks.listen(() => {});
      await stop();
      return 'The mouse and keyboard can be heard, for recording and for the stop key.';
    },
  },
  {
    check: 'models',
    advice: `To get the text models and their runtime back, ${REINSTALL}.${IS_WINDOWS ? ' The command also needs the Microsoft Visual C++ Redistributable.' : ''}`,
    async attempt({ desktop, reader, systemOcr }) {
      await reader.read(await desktop.images.decode(await desktop.images.encode(samplePicture(), { format: 'png' })));
      const found = 'Pictures open and the text models run.';
      if (!IS_WINDOWS) return found;
      return systemOcr.read(samplePicture()).then(
        () => `${found} Windows' own OCR reads the scripts that they lack.`,
        (error: unknown) =>
          `${found} Windows' own OCR, which reads the scripts that they lack, does not. ${messageOf(error)}`,
      );
    },
  },
  {
    check: 'secrets',
    optional: true,
    advice: STORE_ADVICE,
    async attempt({ desktop }) {
      if (!(await desktop.secrets.available()))
        throw new Error("The system's secret store does not answer, so secrets cannot be saved.");
      return "Secrets are kept in the system's store.";
    },
  },
];

async function findingOf({ check, optional, advice, attempt }: Check, engine: RunningEngine): Promise<MachineFinding> {
  try {
    return { check, status: 'ok', message: await attempt(engine) };
  } catch (error) {
    return { check, status: optional ? 'warning' : 'failed', message: messageOf(error), advice };
  }
}

/** Tries each port without disturbing the desktop. It never throws. */
export async function checkMachine(engine: RunningEngine): Promise<MachineFinding[]> {
  const { system, limits } = await engine.machine.describe().catch(() => ({ system: process.platform, limits: [] }));
  const known = limits.map(({ blocking, ...limit }): MachineFinding => ({
    ...limit,
    status: blocking ? 'failed' : 'warning',
  }));
  const findings = await Promise.all(
    CHECKS.map(async (check) => {
      const own = known.filter((finding) => finding.check === check.check);
      return own.some(({ status }) => status === 'failed') ? own : [await findingOf(check, engine), ...own];
    }),
  );
  return [...findings.flat(), ...known.filter(({ check }) => check === 'tree')].map((finding) =>
    finding.check === 'display' && finding.status === 'ok'
      ? { ...finding, message: `${system}: ${finding.message}` }
      : finding,
  );
}
