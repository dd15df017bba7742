import { Button, Label } from '../widgets/controls.ts';
import { Field } from '../widgets/field.ts';
import { Server } from './server.ts';
import type { Setting, StepData, Values } from './task.ts';
import { NAMES, referenceOf } from './wordings.ts';

const AMOUNTS = ['27.90', '0.65', '2315.50', '-48.20', '614.05'];
const LONG_NAME = 'Northern Counties Joint Purchasing Society of Growers and Packers';

export type Name = 'name' | 'amount' | 'reference';

export function addField({ window }: Setting, row: number, label: string): Field {
  window.add(new Label({ x: 16, y: 14 + row * 34, width: 100, height: 24 }, label));
  return window.add(new Field({ x: 124, y: 14 + row * 34, width: 210, height: 24 }));
}

/** Three fields in a seeded order, with the faults of a field. */
export class EntryForm {
  readonly server: Server;
  readonly order: Name[];
  readonly fields: Record<Name, Field>;
  readonly save: Button;
  /** What the other controls add to an entry. */
  extras: () => string[] = () => [];

  constructor(
    private readonly setting: Setting,
    order?: Name[],
  ) {
    const { window, words, random, has } = setting;
    this.server = new Server(setting);
    this.order = order ?? random.shuffled<Name>(['name', 'amount', 'reference']);
    const fields = this.order.map((name, row) => [name, addField(setting, row, words[name])]);
    this.fields = Object.fromEntries(fields) as Record<Name, Field>;
    window.focus = this.fields[this.order[0]!];
    const clears = random.chance(0.6);
    const label = has('only-longer-button') ? words.saveDraft : words.save;
    const width = has('only-longer-button') ? 170 : 100;
    this.save = window.add(
      new Button({ x: 124, y: 200, width, height: 28 }, label, () => {
        const { name, amount, reference } = this.fields;
        const entry = this.entryOf({ name: name.text, amount: amount.text, reference: reference.text }, this.extras());
        this.server.submit(label === words.save ? entry : `draft of ${entry}`, reference.text);
        if (clears) this.clear();
      }),
    );
    window.add(new Button({ x: 16, y: 200, width: 96, height: 28 }, words.clear, () => this.clear()));
    if (random.chance(0.5) && !has('old-message'))
      for (const field of Object.values(this.fields)) field.onEdit = () => this.server.message.show('');
    this.addFaults();
  }

  get isDoable(): boolean {
    const harmful = ['separator-ignored', 'changed-when-left', 'changed-at-the-press', 'completed-when-left'] as const;
    return this.server.confirms && !harmful.some(this.setting.has) && !this.setting.has('only-longer-button');
  }

  /** Each row has other values, and none has the defaults. */
  rows(count: number): Values[] {
    const { random, words, has } = this.setting;
    const [names, amounts] = [random.shuffled(NAMES), random.shuffled(AMOUNTS)];
    const first = random.between(0, 5);
    return Array.from({ length: count }, (_, row) => ({
      name: has('long-text') ? LONG_NAME : names[row]![0],
      amount: amounts[row]!.replace('.', words.decimal),
      reference: referenceOf(first + row),
    }));
  }

  get defaults(): Values {
    return { name: 'Sample', amount: `11${this.setting.words.decimal}25`, reference: 'KD-2956' };
  }

  entryOf({ name, amount = '', reference }: Values, extras: readonly string[] = []): string {
    return [name, this.numberIn(amount).toFixed(2), reference, ...extras].join(' | ');
  }

  fillSteps(): string[] {
    return this.order.map((name) => `Type \${${name}} into the "${this.setting.words[name]}" field`);
  }

  saveStep(subject = '${reference}'): StepData {
    return this.server.commitStep(`Press the "${this.setting.words.save}" button`, subject);
  }

  private clear(): void {
    for (const field of Object.values(this.fields)) field.text = '';
  }

  private numberIn(text: string): number {
    const { decimal } = this.setting.words;
    const digits = text.replaceAll(decimal === '.' ? ',' : '.', '').replace(decimal, '.');
    return Number(digits.replace(/[-()]/g, '')) * (/[-(]/.test(text) ? -1 : 1);
  }

  private formatted(amount: number): string {
    const { decimal, negative } = this.setting.words;
    const digits = Math.abs(amount).toLocaleString(decimal === '.' ? 'en' : 'de', { minimumFractionDigits: 2 });
    return amount < 0 ? negative.replace('#', digits) : digits;
  }

  private addFaults(): void {
    const { desktop, random, has } = this.setting;
    const { name, amount } = this.fields;
    const longer: string[] = NAMES.map(([, whole]) => whole);
    const complete = (text: string) => (text && longer.find((whole) => whole.startsWith(text))) || text;
    const changes: Record<Name, (text: string) => string> = {
      name: (text) => text.slice(0, 5),
      reference: (text) => text.slice(0, 6),
      amount: random.pick([
        (text: string) => this.formatted(Math.round(this.numberIn(text))),
        (text: string) => this.formatted(-this.numberIn(text)),
        (text: string) => this.formatted(Number(text.replace(/[.,]/g, ''))),
      ]),
    };
    const change = (which: Name) => (this.fields[which].onLeave = (text) => text && changes[which](text));
    if (has('harmless-reformat')) amount.onLeave = (text) => text && this.formatted(this.numberIn(text));
    if (has('separator-ignored')) amount.refuses = /[.,]/;
    if (has('changed-when-left')) change(random.pick(this.order.slice(0, -1)));
    if (has('changed-at-the-press')) change(this.order.at(-1)!);
    if (has('inline-completion')) name.completions = longer;
    if (has('completed-when-left')) name.onLeave = complete;
    if (has('dropped-keys')) {
      const dropped = [random.between(1, has('long-text') ? 70 : 17), random.between(1, 60)];
      let typed = 0;
      desktop.dropsKey = () => dropped.includes(++typed);
    }
  }
}
