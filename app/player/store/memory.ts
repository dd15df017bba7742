import { mapTable } from '../../values/table.ts';
import type { Output, Table } from '../../values/table.ts';
import { Halt } from '../halt.ts';
import type { Noted } from '../options.ts';
import type { Session } from '../run/session.ts';

export const MAX_LIST_VALUES = 100_000;

/** All that a run gathers, in either spelling. Each change is an event, so that even a run that was killed can be continued. */
export class Memory {
  private readonly remembered = new Map<string, string>();
  private readonly tables = new Map<string, Table>();
  private readonly locals = new Map<string, string>();
  private readonly lists = new Map<string, string[]>();
  private resumed = new Map<string, number>();
  private session?: Session;

  /** In a sentence flow, whatever a workflow's action reads counts as remembered too. */
  constructor(private readonly remembersAll: boolean) {}

  /** Only the outermost run is opened. A called flow's values are its own. */
  open(session: Session): void {
    const { outputs = {}, tables = {}, locals = {}, lists = {}, passes = {} } = session.options.earlier ?? {};
    for (const [name, value] of Object.entries(outputs)) this.remembered.set(name, value);
    for (const [name, table] of Object.entries(tables)) this.tables.set(name, table);
    for (const [name, value] of Object.entries(locals)) this.locals.set(name, value);
    for (const [name, values] of Object.entries(lists)) this.lists.set(name, [...values]);
    this.resumed = new Map(Object.entries(passes));
    this.session = session;
  }

  remember(name: string, value: string | Table): void {
    if (typeof value === 'string') {
      this.tables.delete(name);
      this.remembered.set(name, value);
      return this.note('remembered', name, value);
    }
    this.remembered.delete(name);
    this.tables.set(name, value);
    this.session?.emit({ type: 'table', name, table: value });
  }

  recall(name: string): string | Table | undefined {
    return this.tables.get(name) ?? this.remembered.get(name);
  }

  setLocal(name: string, value: string): void {
    this.locals.set(name, value);
    this.note('local', name, value);
    if (this.remembersAll && !name.startsWith('__')) this.remember(name, value);
  }

  local(name: string): string | undefined {
    return this.locals.get(name);
  }

  append(name: string, values: readonly string[]): void {
    const kept = this.lists.get(name) ?? [];
    if (kept.length + values.length > MAX_LIST_VALUES)
      throw new Halt('error', 'limit', `The output "${name}" has passed the limit of ${MAX_LIST_VALUES} values.`);
    for (const value of values) {
      kept.push(value);
      this.note('listed', name, value);
    }
    const last = values.at(-1);
    if (last === undefined) return;
    this.lists.set(name, kept);
    if (this.remembersAll) this.remember(name, last);
  }

  /** What a sentence remembered, or an earlier part of this run gave, counts as a list of one. */
  listed(name: string): readonly string[] {
    const one = this.remembered.get(name);
    return this.lists.get(name) ?? (one === undefined || this.locals.has(name) ? [] : [one]);
  }

  /** Takes over what a called flow has gathered. */
  takeFrom(other: Memory): void {
    for (const [name, table] of other.tables) this.remember(name, table);
    for (const [name, value] of other.remembered) if (!other.lists.has(name)) this.keep(name, value);
    for (const [name, values] of other.lists) this.append(name, values);
  }

  keep(name: string, value: string): void {
    if (this.remembersAll) this.remember(name, value);
    else this.append(name, [value]);
  }

  outputs(scrub: (text: string) => string): Record<string, Output> {
    return Object.fromEntries<Output>([
      ...[...this.remembered].map(([name, value]) => [name, scrub(value)] as const),
      ...[...this.lists].map(
        ([name, list]) => [name, list.length === 1 ? scrub(list.join()) : list.map(scrub)] as const,
      ),
      ...[...this.tables].map(([name, table]) => [name, mapTable(table, scrub).rows] as const),
    ]);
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

  private note(type: Noted['type'], name: string, value: string): void {
    const { session } = this;
    session?.options.onNoted?.({ type, name, value: session.privacy.scrubOutput(value) });
    session?.emit({ type, name, value });
  }
}
