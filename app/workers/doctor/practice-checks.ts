import { toFrameBox } from '../../desktop/frame.ts';
import { centreOf, contains } from '../../desktop/geometry.ts';
import type { ScreenBox } from '../../desktop/geometry.ts';
import type { HookEvent } from '../../desktop/hooks.ts';
import type { Chord } from '../../desktop/input.ts';
import { flattenTree, readWindowTree } from '../../desktop/tree.ts';
import { printKeyPress } from '../../flow/keys.ts';
import { printFlow } from '../../flow/print.ts';
import { leafSteps } from '../../flow/walk.ts';
import { counted } from '../../flow/words.ts';
import { shortcut } from '../../player/actions/clipboard.ts';
import type { PlayOptions } from '../../player/play.ts';
import type { Call } from '../../player/run/run.ts';
import { startRecording } from '../../recorder/record.ts';
import type { Draft } from '../../recorder/recording.ts';
import type { Engine } from '../../sight/engine.ts';
import { waitFor } from '../wait-for.ts';
import { PRACTICE_TITLE } from './practice.ts';
import type { Practice } from './practice.ts';
import { PASTED_TEXT, SAMPLE_TEXT } from './system-checks.ts';

const QUANTITY = '12';
const SETTLE_TIMEOUT_MS = 5_000;
/** The recorder expects a person's pace. */
const PAUSE_MS = 700;
const KEY_GAP_MS = 40;
const TYPE_SAMPLE = 'Type the sample text key by key';
const PASTE_KEY = printKeyPress(shortcut('v'));
const MARGIN = 40;

/** Plays a flow on the practice window, through the gate. `author` carries out its manual steps. It throws the reason of a run that does not pass. */
export type Play = (flow: string, author?: PlayOptions['author']) => Promise<void>;

const flowOf = (steps: readonly unknown[]) => JSON.stringify({ name: 'Self-test', window: PRACTICE_TITLE, steps });

/** The checks that need the practice window, in the order that they are made. Each gives what it found, or throws. */
export class PracticeChecks {
  hasTyped = false;
  /** Settles when the recorder has ended. */
  private draft?: Promise<Draft>;
  private recorded?: string;
  private readonly heard: HookEvent[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly practice: Practice,
    private readonly play: Play,
    /** False when the clipboard may still hold the user's own text. */
    readonly mayPaste: boolean,
  ) {}

  get hasRecording(): boolean {
    return this.recorded !== undefined;
  }

  /** Fills in an order as a person would, while the recorder listens. */
  async demonstrate(stopKey: Chord): Promise<string> {
    const { engine, practice } = this;
    const window = await practice.window();
    await engine.desktop.windows.activate(window.id);
    const recording = await startRecording(engine, { name: 'Self-test', window, stopKey, onDraft() {} }).catch(
      (error: unknown) => ({ stop() {}, finished: Promise.reject(error as Error) }),
    );
    this.draft = recording.finished;
    const ended = recording.finished.catch(() => undefined);
    const stopListening = await engine.desktop.hooks.listen((event) => this.heard.push(event));
    const steps = [
      'Click the "Customer" field',
      { manual: TYPE_SAMPLE },
      'Click the "Quantity" field',
      `Type ${QUANTITY}`,
      'Click the "Reference" field',
      this.mayPaste ? `Press ${PASTE_KEY}` : `Type ${PASTED_TEXT}`,
      { do: 'Press the "Submit" button', expect: 'page shows Order saved' },
    ];
    try {
      await this.play(flowOf(steps.flatMap((step) => [{ manual: 'Pause' }, step])), async ({ intent }, run) => {
        await run.attend((call) => (intent === TYPE_SAMPLE ? this.typeSample(call) : call.progress.pause(PAUSE_MS)));
      });
    } finally {
      recording.stop();
      await Promise.all([stopListening(), ended]);
    }
    if ((await practice.savedOrders()).length !== 1) throw new Error('The practice window saved no order.');
    return 'The fields were found on the screen, and the clicks reached them.';
  }

  /** A Type step may copy the field to read it back, which the recorder would write down too. */
  private async typeSample({ win, progress, gate }: Call): Promise<void> {
    await win.settledSnapshot(progress);
    for (const character of SAMPLE_TEXT) await progress.pause(KEY_GAP_MS).then(() => gate.type(character));
    this.hasTyped = true;
  }

  async typing(): Promise<string> {
    const arrived = (await this.practice.textsOf('customer')).at(-1) ?? '';
    if (arrived === SAMPLE_TEXT) return `${SAMPLE_TEXT} arrived exactly.`;
    const lost = [...new Set(SAMPLE_TEXT)].filter((character) => !arrived.includes(character));
    if (arrived === '') throw new Error('No key arrived.');
    throw new Error(
      lost.length > 0 ? `These did not arrive: ${lost.join(' ')}` : 'Keys arrived twice or out of order.',
    );
  }

  async paste(): Promise<string> {
    if ((await this.practice.textsOf('reference')).at(-1) !== PASTED_TEXT)
      throw new Error(`${PASTE_KEY} pasted nothing.`);
    return `${PASTE_KEY} pasted that text.`;
  }

  async hooks(): Promise<string> {
    const { box } = await this.practice.window();
    const clicks = this.heard.flatMap((event) => (event.kind === 'button-down' ? event.point : []));
    const text = this.heard.map((event) => (event.kind === 'key-down' ? event.text : '')).join('');
    if (this.heard.some(({ kind }) => kind === 'gap')) throw new Error('The hooks stopped in the middle.');
    if (clicks.length === 0 || text === '') throw new Error(`No ${text ? 'click' : 'key'} was heard.`);
    if (!clicks.every((point) => contains(box, point))) throw new Error('Clicks were heard at the wrong place.');
    if (!text.includes(SAMPLE_TEXT)) throw new Error('Some keys were not heard as they were typed.');
    return `${counted(clicks.length, 'click')} and every key were heard.`;
  }

  async recording(): Promise<string> {
    const { flow } = await this.draft!;
    const values = flow.params.map((param) => param.default);
    const steps = leafSteps(flow).map(({ intent }) => intent);
    const missing = [SAMPLE_TEXT, QUANTITY, PASTED_TEXT].filter((value) => !values.includes(value));
    if (missing.length > 0)
      throw new Error(`The recording lacks ${missing.join(' and ')}. Its steps: ${steps.join('; ')}.`);
    this.recorded = printFlow(flow);
    return `The order became ${counted(steps.length, 'step')}, with all that was typed and pasted.`;
  }

  /** Moves the window to that display, and plays the recording from pixels alone. */
  async replay(display: ScreenBox): Promise<string> {
    const { practice, engine } = this;
    const { id, box } = await practice.window();
    await engine.desktop.windows.place(id, { ...box, x: display.x + MARGIN, y: display.y + MARGIN });
    const hasArrived = async () =>
      contains({ ...display, width: 2 * MARGIN, height: 2 * MARGIN }, (await practice.window()).box);
    if (!(await waitFor(hasArrived, SETTLE_TIMEOUT_MS)))
      throw new Error('The practice window could not be moved there.');
    const before = (await practice.savedOrders()).length;
    await this.play(this.recorded ?? '');
    const saved = (await practice.savedOrders()).slice(before);
    const isRight = ({ customer, quantity, reference }: (typeof saved)[number]) =>
      customer === SAMPLE_TEXT && quantity === QUANTITY && reference === PASTED_TEXT;
    if (saved.length !== 1 || !saved.every(isRight))
      throw new Error(
        `The run passed, but the practice window saved ${saved.length === 1 ? 'other values' : counted(saved.length, 'order')}.`,
      );
    return 'The recording was played, and the right order was saved once.';
  }

  /** The real stop key would end the test, so Backspace stands in for it. */
  async stopKey(): Promise<string> {
    let wasHeard = false;
    const stopListening = await this.engine.desktop.hooks.listen(
      (event) => (wasHeard ||= event.kind === 'key-down' && event.key === 'Backspace'),
      { key: 'Backspace', modifiers: [] },
    );
    const steps = ['Click the "Reference" field', 'Type ab', { do: 'Press Backspace', responds: false }, 'Type c'];
    await this.play(flowOf(steps)).finally(stopListening);
    if (!wasHeard) throw new Error('A stand-in for the stop key was not heard.');
    if ((await this.practice.textsOf('reference')).at(-1) !== 'abc')
      throw new Error('A stand-in for the stop key was heard, but reached the program too.');
    return 'A stand-in for the stop key was heard, and kept from the program.';
  }

  async tree(): Promise<string> {
    const { desktop, reader } = this.engine;
    const window = await this.practice.window();
    let count = 0;
    const findButton = async () => {
      const root = await readWindowTree(desktop.tree, window, []);
      const nodes = root ? flattenTree(root) : [];
      count = nodes.length;
      return nodes.find(({ role, name }) => role === 'button' && name === 'Submit')?.box;
    };
    const box = await waitFor(findButton, SETTLE_TIMEOUT_MS);
    if (!box)
      throw new Error(
        `The practice window gives ${counted(count, 'element')}, and its Submit button is not among them.`,
      );
    const frame = await desktop.screen.capture(window.box);
    const line = (await reader.read(frame)).find(({ text }) => text === 'Submit');
    if (!line || !contains(toFrameBox(frame, box), centreOf(line.box)))
      throw new Error('The Submit button is not drawn where the practice window says that it is.');
    return `The practice window names ${counted(count, 'element')}, and its button is where it says.`;
  }
}
