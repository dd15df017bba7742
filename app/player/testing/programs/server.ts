import { Label } from '../widgets/controls.ts';
import { openDialog } from '../widgets/dialog.ts';
import { WINDOW_SIZE } from './task.ts';
import type { Fault, Setting, StepData } from './task.ts';

const REFUSALS: readonly Fault[] = ['refusal', 'refusal-with-success-word', 'refusal-that-wraps'];
const LEAVE_NO_SUCCESS: readonly Fault[] = [...REFUSALS, 'late-answer', 'lost-answer', 'lost-request', 'question'];

/** Takes a program's commits in order, keeps the record, and answers in a message line at the foot of the window. */
export class Server {
  readonly stored: string[] = [];
  readonly message: Label;
  /** Counts from 0. The faults of the answer strike this commit only. */
  faultyCommit = 0;
  private commits = 0;
  private busyUntil = 0;
  private readonly showsWork: boolean;

  constructor(private readonly setting: Setting) {
    const { window, words, random, has } = setting;
    const { font } = window.desktop.theme;
    const width = has('refusal-that-wraps') ? font.widthOf(words.refusalThatWraps[0]!) + 8 : WINDOW_SIZE.width - 32;
    this.message = window.add(new Label({ x: 16, y: WINDOW_SIZE.height - 48, width, height: 46 }));
    this.showsWork = random.chance(0.5);
    if (has('old-message')) this.message.show(words.done.replace('#', 'KD-4275'));
  }

  /** Whether each commit is answered with success, in good time. */
  get confirms(): boolean {
    return !LEAVE_NO_SUCCESS.some(this.setting.has);
  }

  /** The step that presses a button to commit, with a check such as a person might write. */
  commitStep(sentence: string, subject?: string): StepData {
    const { words, random, has } = this.setting;
    const isLoose = has('refusal-with-success-word') || has('refusal-that-wraps') || random.chance(0.5);
    const text = isLoose || subject === undefined ? words.doneWord : words.done.replace('#', subject);
    return { do: sentence, commit: true, ...(!has('no-check') && { expect: `page shows ${text}` }) };
  }

  submit(entry: string, subject: string, onStored?: () => void): void {
    const { desktop, window, words, random, has, isDemonstration } = this.setting;
    const { message } = this;
    const place = this.commits++ - this.faultyCommit;
    const strikes = (fault: Fault) => place === 0 && has(fault);
    const store = () => {
      desktop.log(`stores ${entry}`);
      this.stored.push(entry);
    };
    const succeed = () => {
      store();
      message.show(words.done.replace('#', subject));
      onStored?.();
    };
    const refuse = (text: string) => message.show(text.replace('#', subject), words.redRefusals || random.chance(0.5));
    const answer = () => {
      // The commit behind a late one is refused, so the late answer must not be taken for its own.
      if (strikes('refusal') || (place === 1 && has('late-answer'))) refuse(words.refusal);
      else if (strikes('refusal-with-success-word')) refuse(words.refusalWithDoneWord);
      else if (strikes('refusal-that-wraps')) refuse(words.refusalThatWraps.join(' '));
      else if (strikes('lost-answer')) store();
      else if (!strikes('question')) succeed();
      else if (random.chance(0.5)) message.show(words.question);
      else openDialog(window, words.title, words.question, { [words.yes]: succeed, [words.no]: () => {} });
    };

    if (strikes('lost-request')) return desktop.log('loses the request');
    // With no check and no sign of work, nothing could tell a slow refusal from silent success.
    message.show(this.showsWork || (has('no-check') && has('slow-answer')) ? words.working : '');
    let takesMs = isDemonstration ? 250 : random.between(40, 400);
    if (strikes('slow-answer')) takesMs = random.between(1500, 8000);
    if (strikes('late-answer')) takesMs = random.between(11_000, 16_000);
    if (this.busyUntil > desktop.now) takesMs += this.busyUntil - desktop.now + random.between(500, 3000);
    this.busyUntil = desktop.now + takesMs;
    desktop.after(takesMs, answer);
  }
}
