const SUBMIT = 'Press the "Submit" button';

export type Moment = 'setup' | 'typed' | 'journalled' | 'sent' | 'confirmed';

/** Stands in for the player and the program that it drives: it saves a customer, or rejects one called Nobody. */
export class FakeProgram {
  readonly saved: string[] = [];
  readonly played: string[] = [];
  dirty = false;
  resetWorks = true;
  lockedFor = 0;
  /** With one, `setup` saves a header. */
  setupCommit?: { key: string; intent: string };
  /** Returns true to end the run there, as a kill would. */
  dies: (moment: Moment, customer: string) => boolean = () => false;

  atStart = async () => {
    if (this.lockedFor > 0 && --this.lockedFor > 0)
      return { ready: false, cause: 'locked', reason: 'Locked.', filled: [] };
    return { ready: !this.dirty, reason: 'It still holds text.', filled: this.dirty ? ['Customer'] : [] };
  };

  play = async (_flow, _engine, options) => {
    const {
      sections: [section],
      values,
      journal,
      listener,
      onSecret,
      rehearse,
      earlier,
    } = options;
    const end = (status, more = {}) => ({ status, durationMs: 1, outputs: {}, steps: [], ...more });
    const { customer } = values;
    if (this.lockedFor > 0) return end('blocked', { cause: 'locked', reason: 'Locked.' });
    this.played.push(section === 'steps' ? customer : section);
    if (section === 'reset' && this.resetWorks) this.dirty = false;
    const reach = (moment: Moment) => {
      if (this.dies(moment, customer)) throw new Error('Killed.');
    };
    if (section === 'setup' && this.setupCommit && !earlier.sent.includes(this.setupCommit.key)) {
      if (rehearse) return end('passed', { rehearsedUpTo: this.setupCommit.intent });
      await journal.write({ ...this.setupCommit, state: 'sending' });
      this.saved.push('header');
      reach('setup');
      await journal.write({ ...this.setupCommit, state: 'confirmed' });
    }
    if (section !== 'steps') return end('passed');

    const write = (state) => journal.write({ key: 'steps.2', intent: SUBMIT, state });
    this.dirty = true;
    listener({ type: 'param', call: 0, at: 0, name: 'customer', value: customer });
    if (values.code) onSecret(values.code);
    reach('typed');
    if (rehearse) return end('passed');
    await write('sending');
    reach('journalled');
    if (customer.startsWith('Nobody')) {
      await write('rejected');
      return end('failed', { cause: 'rejected', reason: `No customer ${customer}` });
    }
    this.saved.push(values.amount ? `${customer} ${values.amount}` : customer);
    this.dirty = false;
    reach('sent');
    await write('confirmed');
    reach('confirmed');
    return end('passed', { outputs: { number: `0${this.saved.length}` } });
  };
}
