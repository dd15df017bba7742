import type { Engine } from '../../../sight/engine.ts';
import type { Engines } from '../../../sight/text/recognition/line-reader.ts';
import type { Clock } from '../desktop/clock.ts';
import { SimulatedDesktop } from '../desktop/desktop.ts';
import { QUICK, connect } from '../desktop/ports.ts';
import type { Timing } from '../desktop/ports.ts';
import type { Random } from '../desktop/random.ts';
import { simulatedReader } from '../desktop/reader.ts';
import type { Theme } from '../desktop/theme.ts';
import { WINDOW_SIZE } from '../programs/task.ts';
import type { Fault, Setting, Task } from '../programs/task.ts';
import type { Wording } from '../programs/wordings.ts';
import { openDialog } from '../widgets/dialog.ts';

export interface Plan {
  readonly start: (setting: Setting) => Task;
  readonly faults: readonly Fault[];
  readonly theme: Theme;
  readonly words: Wording;
  readonly random: Random;
  readonly isDemonstration?: boolean;
}

/** A desktop with one program running on it. */
export interface World extends Setting {
  readonly task: Task;
  /** A new engine, as a new process would have. */
  engine(beforeCall?: () => Promise<void>): Engine;
}

function timingOf(random: Random): Timing {
  const isRemote = random.chance(0.2);
  return {
    captureMs: random.between(4, 25),
    readMs: random.between(10, 80),
    inputMs: random.between(1, 6),
    lagMs: isRemote ? random.between(30, 120) : random.between(1, 15),
  };
}

export function createWorld(plan: Plan, clock: Clock, engines: Engines): World {
  const { words, random, isDemonstration = false } = plan;
  const desktop = new SimulatedDesktop(plan.theme);
  const window = desktop.open(words.title, { x: random.between(0, 700), y: random.between(0, 400), ...WINDOW_SIZE });
  const timing = isDemonstration ? QUICK : timingOf(random.fork('timing'));
  const has = (fault: Fault) => plan.faults.includes(fault);
  const setting = { desktop, window, words, random, has, isDemonstration };
  const task = plan.start(setting);
  if (has('dialog')) {
    const [title = '', text = ''] = words.notice;
    desktop.after(random.between(50, 1500), () => openDialog(window, title, text, { OK: () => {} }));
  }
  return {
    ...setting,
    task,
    engine: (beforeCall) => ({
      desktop: connect(desktop, clock, timing, beforeCall),
      reader: simulatedReader(engines, clock, timing.readMs),
    }),
  };
}
