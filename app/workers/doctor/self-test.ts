import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../desktop/errors.ts';
import { rm } from '../../desktop/file-changes.ts';
import type { Chord } from '../../desktop/input.ts';
import { DEFAULT_STOP_KEY } from '../../desktop/stop-key.ts';
import type { Step } from '../../flow/model.ts';
import { withDesktop } from '../../library/runs/desktop-lock.ts';
import { loadFlowText } from '../../library/flows/flow-file.ts';
import { playTraced } from '../../library/runs/play-traced.ts';
import { DEFAULT_SETTINGS, readSettings } from '../../library/settings.ts';
import type { Settings } from '../../library/settings.ts';
import { Halt } from '../../player/halt.ts';
import type { RunningEngine } from '../engine.ts';
import { checkMachine, STORE_ADVICE } from './checks.ts';
import type { MachineFinding } from './finding.ts';
import { PracticeChecks } from './practice-checks.ts';
import type { Play } from './practice-checks.ts';
import { Practice } from './practice.ts';
import type { PracticeStarter } from './practice.ts';
import { reportOf } from './report.ts';
import { checkClipboard, checkFiles, checkPrograms, checkSecrets } from './system-checks.ts';

type Check = MachineFinding['check'];

const SEND_REPORT = 'If it fails again, attach the report to a bug.';
const ADVICE = {
  files:
    "Ask your IT department to let Reprise write in its library's folder, and to leave that out of virus scans and syncing.",
  secrets: STORE_ADVICE,
  programs: 'This matters only to flows that run commands. Ask your IT department whether the shell is allowed.',
  clipboard: `Close any clipboard manager and test again. ${SEND_REPORT}`,
  practice: `Close any message that is in the way and test again. The command needs Edge, Chrome or Chromium for this; the app needs none. ${SEND_REPORT}`,
  input: `Close what lies over the practice window, and test again without touching the mouse. Security software may block input from programs. ${SEND_REPORT}`,
  typing: `Switch off any input method or program that changes keys, and test again. ${SEND_REPORT}`,
  hooks: `Security software that guards against key loggers may block this. Ask your IT department to allow Reprise. ${SEND_REPORT}`,
  recording: `Close programs that keep the computer busy and test again. ${SEND_REPORT}`,
  replay: `If another display passed, keep your programs on that one. If you changed the scaling, sign out and in again. ${SEND_REPORT}`,
  'stop-key': 'Choose a stop key that your programs do not use, in the settings.',
  tree: 'Recorded flows work from pixels without it. Workflows with selectors need it. On Linux, install at-spi2-core.',
} satisfies Partial<Record<Check, string>>;
/** Reprise records and runs without these. */
const OPTIONAL: readonly Check[] = ['secrets', 'programs', 'stop-key', 'tree'];

export interface SelfTestOptions {
  readonly home: string;
  readonly starter: PracticeStarter;
  readonly signal?: AbortSignal;
  readonly onFinding?: (finding: MachineFinding) => void;
}

export interface SelfTestResult {
  readonly status: 'passed' | 'failed' | 'stopped';
  readonly findings: readonly MachineFinding[];
  /** It holds nothing about the person or their other programs. */
  readonly report: string;
}

class SelfTest {
  readonly findings: MachineFinding[] = [];
  /** Of the windows that were open when something failed, which a message may name. */
  readonly titles = new Set<string>();
  private readonly stopping = new AbortController();
  readonly signal: AbortSignal;

  constructor(
    private readonly engine: RunningEngine,
    private readonly options: SelfTestOptions,
    private readonly settings: Settings,
    private readonly folder: string,
  ) {
    this.signal = AbortSignal.any([this.stopping.signal, ...(options.signal ? [options.signal] : [])]);
  }

  async run(): Promise<void> {
    const { desktop } = this.engine;
    const basics = await checkMachine(this.engine);
    // What is tried in full below is listed here only when it is at fault.
    const triedBelow: readonly Check[] = ['input', 'hooks', 'secrets'];
    for (const finding of basics)
      if (finding.status === 'failed' || !triedBelow.includes(finding.check)) this.note(finding);
    await this.attempt('files', () => checkFiles(this.options.home));
    await this.attempt('secrets', () => checkSecrets(desktop));
    await this.attempt('programs', () => checkPrograms(desktop));
    if (basics.some(({ status }) => status === 'failed')) return this.skip('practice', 'It needs what failed above.');

    const kept = await desktop.clipboard.read().catch(() => undefined);
    const practice = new Practice(desktop, this.folder);
    try {
      const mayPaste = await this.attempt('clipboard', () => checkClipboard(desktop));
      const open = async () => {
        const { box } = await practice.open(this.options.starter, this.signal);
        return `The practice window opened, at ${box.width}×${box.height}.`;
      };
      if (await this.attempt('practice', open))
        await this.practise(new PracticeChecks(this.engine, practice, this.player(practice), mayPaste));
    } finally {
      await Promise.allSettled([practice.close(), kept !== undefined && desktop.clipboard.write(kept)]);
    }
  }

  private async practise(checks: PracticeChecks): Promise<void> {
    const stopKey: Chord = this.settings.stopKey ?? DEFAULT_STOP_KEY;
    const isSaved = await this.attempt('input', () => checks.demonstrate(stopKey));
    for (const check of ['typing', 'hooks'] as const) {
      if (checks.hasTyped) await this.attempt(check, () => checks[check]());
      else this.skip(check, 'The test did not get as far as typing.');
    }
    if (checks.mayPaste && isSaved) await this.attempt('clipboard', () => checks.paste());
    if (isSaved) await this.attempt('recording', () => checks.recording());
    else this.skip('recording', 'It needs the order that could not be entered.');
    const displays = await this.engine.desktop.screen.displays();
    for (const [index, { box, scale }] of displays.entries()) {
      const display = `Display ${index + 1}, ${box.width}×${box.height} at ${Math.round(scale * 100)}%: `;
      if (checks.hasRecording) await this.attempt('replay', () => checks.replay(box), display);
      else this.skip('replay', `${display}There is no recording to play.`);
    }
    await this.attempt('tree', () => checks.tree());
    await this.attempt('stop-key', () => checks.stopKey());
  }

  private player(practice: Practice): Play {
    const { engine, settings, signal, options } = this;
    return async (text, author) => {
      const loaded = loadFlowText(text, join(this.folder, 'self-test.flow.yaml'));
      const steps = loaded.flow.steps.map((step): Step =>
        step.kind === 'manual' ? { ...step, kind: 'freeform' } : step,
      );
      const touched = new Halt('stopped', 'stop', 'The mouse or keyboard was used.');
      const { result } = await playTraced(
        { engine, settings, loaded: { ...loaded, flow: { ...loaded.flow, steps } }, home: options.home },
        {
          id: 'self-test',
          startedAt: new Date(),
          traceFile: join(this.folder, 'self-test.trace.zip'),
          journal: { write: () => Promise.resolve() },
          windowId: (await practice.window()).id,
          pixelsOnly: true,
          author,
          attendant: { beforeStep: () => Promise.resolve(), interrupted: () => Promise.reject(touched) },
          signal,
        },
      );
      if (result.status === 'passed') return;
      if (result.status === 'stopped') this.stopping.abort(new Error(result.reason));
      const step = result.steps.find(({ status }) => status !== 'passed');
      throw new Error(`The step ${step?.intent ?? 'at the end'} was ${result.status}. ${result.reason}`);
    };
  }

  private async attempt(check: keyof typeof ADVICE, work: () => Promise<string>, prefix = ''): Promise<boolean> {
    if (this.signal.aborted) return false;
    const started = performance.now();
    const outcome = await work().then(
      (message) => ({ status: 'ok', message: prefix + message }) as const,
      async (error: unknown) => {
        for (const { title } of await this.engine.desktop.windows.list().catch(() => [])) this.titles.add(title);
        const message = prefix + messageOf(error);
        if (this.signal.aborted)
          return {
            status: 'skipped',
            message: 'The self-test was stopped here.',
            advice: 'Leave the mouse and keyboard alone, and start it again.',
          } as const;
        return { status: OPTIONAL.includes(check) ? 'warning' : 'failed', message, advice: ADVICE[check] } as const;
      },
    );
    this.note({ check, ...outcome, durationMs: Math.round(performance.now() - started) });
    return outcome.status === 'ok';
  }

  private skip(check: Check, message: string): void {
    if (!this.signal.aborted) this.note({ check, status: 'skipped', message });
  }

  note(finding: MachineFinding): void {
    this.findings.push(finding);
    this.options.onFinding?.(finding);
  }
}

/** Records and replays on the practice window, and tries everything else that a flow needs. It takes the desktop. */
export function selfTest(engine: RunningEngine, options: SelfTestOptions): Promise<SelfTestResult> {
  return withDesktop(async () => {
    const settings = await readSettings(options.home).catch(() => DEFAULT_SETTINGS);
    const folder = await mkdtemp(join(tmpdir(), 'reprise-self-test-'));
    const test = new SelfTest(engine, options, settings, folder);
    try {
      await test.run();
    } catch (error) {
      test.note({ check: 'practice', status: 'failed', message: messageOf(error), advice: SEND_REPORT });
    } finally {
      // A browser writes to its profile for a moment after its window has closed.
      await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
    }
    const { findings, titles, signal } = test;
    const status = signal.aborted
      ? 'stopped'
      : findings.some((finding) => finding.status === 'failed')
        ? 'failed'
        : 'passed';
    const machine = await engine.machine.describe().catch(() => undefined);
    return {
      status,
      findings,
      report: reportOf({ status, findings, machine, titles: [...titles], home: options.home }),
    };
  });
}
