import type { NodeHandle, TreeChange, TreeChanges } from '../../../app/desktop/tree.ts';
import { DAEMON } from './bus.ts';
import type { Bus } from './bus.ts';
import { Element } from './element.ts';
import type { Signal } from './wire.ts';

const REGISTRY = ['org.a11y.atspi.Registry', '/org/a11y/atspi/registry'] as const;
const EVENTS = [
  'children-changed',
  'property-change:accessible-name',
  'state-changed:visible',
  'state-changed:showing',
];
const MAX_EVENTS_KEPT = 400;
const MAX_HANDLES_KEPT = 200_000;
const MAX_LEVELS_CLIMBED = 30;

interface Heard {
  readonly revision: number;
  readonly peer: string;
  readonly path: string;
  readonly kind: 'name' | 'children' | 'presence';
}

function kindOf({ member, detail }: Signal): Heard['kind'] | undefined {
  if (member === 'ChildrenChanged') return 'children';
  if (member === 'PropertyChange' && detail === 'accessible-name') return 'name';
  return member === 'StateChanged' && (detail === 'visible' || detail === 'showing') ? 'presence' : undefined;
}

/** Listens to what programs announce about their trees, so that a copy can be kept current without reading it again. */
export class ChangeLog {
  private readonly handles = new Map<string, NodeHandle>();
  private readonly subscriptions = new Map<string, Promise<unknown>>();
  private heard: Heard[] = [];
  private revision = 0;
  /** Events up to this revision are lost. */
  private forgotten = 0;

  constructor(private readonly bus: Bus) {
    bus.onSignal = (signal) => this.hear(signal);
  }

  /** Changes are reported on the nearest element that has been handed out. */
  handedOut({ reference }: Element, handle: NodeHandle): void {
    if (this.handles.size >= MAX_HANDLES_KEPT) {
      this.handles.clear();
      this.forgotten = ++this.revision;
    }
    this.handles.set(reference.join(' '), handle);
  }

  async since(element: Element, revision: number | undefined): Promise<TreeChanges> {
    const [peer] = element.reference;
    await this.subscribe(peer);
    // A program's messages keep their order, so its answer comes after all that it has announced.
    await element.role();
    const now = this.revision;
    if (revision === undefined || revision < this.forgotten || revision > now) return { revision: now };
    const events = this.heard.filter((event) => event.revision > revision && event.peer === peer);
    const distinct = new Map(events.map((event) => [`${event.kind} ${event.path}`, event]));
    const changed = await Promise.all([...distinct.values()].map((event) => this.changeOf(event)));
    return { revision: now, changed: changed.filter((change) => change !== undefined) };
  }

  private subscribe(peer: string): Promise<unknown> {
    const rule = `type='signal',sender='${peer}',interface='org.a11y.atspi.Event.Object'`;
    const events = this.subscriptions.size === 0 ? EVENTS : [];
    const subscription =
      this.subscriptions.get(peer) ??
      Promise.allSettled([
        this.bus.call(DAEMON, 'org.freedesktop.DBus.AddMatch', 's', rule),
        ...events.map((event) =>
          this.bus.call(REGISTRY, 'org.a11y.atspi.Registry.RegisterEvent', 's', `object:${event}`),
        ),
      ]);
    this.subscriptions.set(peer, subscription);
    return subscription;
  }

  private hear(signal: Signal): void {
    const kind = kindOf(signal);
    if (!kind) return;
    if (this.heard.length >= MAX_EVENTS_KEPT) [this.heard, this.forgotten] = [[], this.revision];
    this.heard.push({ revision: ++this.revision, peer: signal.sender, path: signal.path, kind });
  }

  private async changeOf({ peer, path, kind }: Heard): Promise<TreeChange | undefined> {
    let element: Element | undefined = new Element(this.bus, [peer, path]);
    if (kind === 'presence') element = await element.parent();
    for (let climbed = 0; element && climbed < MAX_LEVELS_CLIMBED; climbed++) {
      const handle = this.handles.get(element.reference.join(' '));
      if (handle) return { handle, below: kind !== 'name' };
      if (kind === 'name') return undefined;
      element = await element.parent();
    }
    return undefined;
  }
}
