import type { Earlier } from './options.ts';
import type { Session } from './session.ts';

class Remembered extends Map<string, string> {
  constructor(private readonly onSet: (name: string, value: string) => void) {
    super();
  }

  override set(name: string, value: string): this {
    this.onSet(name, value);
    return super.set(name, value);
  }
}

/** What a run gathers as it goes. Each change is an event, so that even a run that was killed can be continued. */
export class Memory {
  readonly remembered = new Remembered((name, value) => this.note('remembered', name, value));
  earlier?: Earlier;
  private session?: Session;
  private resumed = new Map<string, number>();

  /** Only the outermost run is opened. A subflow's values are its own, and it is never continued in its middle. */
  open(session: Session): void {
    const { earlier } = session.options;
    for (const [name, value] of Object.entries(earlier?.outputs ?? {})) this.remembered.set(name, value);
    this.resumed = new Map(Object.entries(earlier?.passes ?? {}));
    this.earlier = earlier;
    this.session = session;
  }

  note(type: 'remembered' | 'local' | 'listed', name: string, value: string): void {
    const { session } = this;
    session?.options.onNoted?.({ type, name, value: session.privacy.scrubOutput(value) });
    session?.emit({ type, name, value });
  }

  notePass(path: string, pass: number): void {
    this.session?.emit({ type: 'pass', path, pass });
  }

  /** The pass that the earlier run had reached. It is given once, since the loop starts afresh when it is next entered. */
  takePass(path: string): number | undefined {
    const pass = this.resumed.get(path);
    this.resumed.delete(path);
    return pass;
  }
}
