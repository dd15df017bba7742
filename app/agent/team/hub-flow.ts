import { join } from 'node:path';
import type { HubClient } from '../../batch/team/client.ts';
import { unpackFlow } from '../../batch/team/pinned-flow.ts';
import { CALLS, specSchema } from '../../batch/team/protocol.ts';
import type { Spec } from '../../batch/team/protocol.ts';
import { RepriseError } from '../../desktop/errors.ts';
import type { Flow } from '../../flow/model.ts';
import { namesOf } from '../../flow/names.ts';
import type { LoadedFlow } from '../../library/flows/flow-file.ts';
import { summarize } from '../../library/flows/flow-summary.ts';
import { missingSecret, whySkipped } from '../../library/runs/values.ts';
import type { Environment } from '../../library/runs/values.ts';
import type { Engine } from '../../sight/engine.ts';
import { readsAlike, userRegion } from '../../values/region.ts';
import { permissionWords } from '../consent.ts';
import { desktopIn, readMembership } from './membership.ts';

/** A batch's flow on this desktop, and all that it may reach here. */
export class HubFlow {
  /** What it does beyond typing and clicking, in words. */
  readonly permissions: readonly string[];
  private readonly supplied: readonly string[];
  /** The secrets and environment variables that `permissions` name. */
  private readonly names: readonly string[];

  private constructor(
    readonly batch: string,
    readonly folder: string,
    readonly spec: Spec,
    readonly loaded: LoadedFlow,
    subflows: readonly Flow[],
  ) {
    this.supplied = [...spec.names, ...Object.keys({ ...spec.values, ...spec.fallbacks })];
    const summaries = [loaded.flow, ...subflows].map((flow) => {
      const { warnings, ...summary } = summarize(flow);
      const given = flow === loaded.flow ? this.supplied : [];
      // A called flow's names that its step gives values to are not looked up.
      const lookedUp = [...namesOf(flow), ...summarize({ ...flow, flows: undefined }).secrets];
      const secrets = summary.secrets.filter((name) => lookedUp.includes(name) && !given.includes(name));
      return { ...summary, secrets, warnings: warnings.filter(({ isCall }) => !isCall) };
    });
    const merged = (key: 'secrets' | 'variables' | 'windows') => [...new Set(summaries.flatMap((each) => each[key]))];
    const [secrets, variables] = [merged('secrets'), merged('variables')];
    const warnings = summaries.flatMap((each) => each.warnings);
    this.permissions = [...new Set(permissionWords({ warnings, secrets, variables, windows: merged('windows') }))];
    this.names = [...secrets, ...variables];
  }

  static async fetch(hub: HubClient, batch: string, home: string): Promise<HubFlow> {
    const answer = await hub.call('spec', { batch });
    const { data: spec } = specSchema.safeParse(answer);
    if (!spec) throw new RepriseError('NEWER_FORMAT', 'This batch needs another release of Reprise.');
    const folder = join(desktopIn(home).batches, CALLS.spec.input.parse({ batch }).batch);
    const { loaded, subflows } = await unpackFlow(spec.files, folder, home);
    return new HubFlow(batch, folder, spec, loaded, subflows);
  }

  get name(): string {
    return this.loaded.flow.name;
  }

  get environment(): Environment {
    return Object.fromEntries(
      this.names.filter((name) => Object.hasOwn(process.env, name)).map((name) => [name, process.env[name]]),
    );
  }

  /** The engine, with a secret store that holds only what `permissions` name. */
  confined(engine: Engine): Engine {
    const { secrets } = engine.desktop;
    const refuse = () => Promise.reject(new RepriseError('NOT_ALLOWED', 'A flow does not change secrets.'));
    const get = (name: string) => (this.names.includes(name) ? secrets.get(name) : Promise.resolve(undefined));
    const store = { available: () => secrets.available(), get, set: refuse, delete: refuse };
    return { ...engine, desktop: { ...engine.desktop, secrets: store } };
  }

  async isAllowed(home: string): Promise<boolean> {
    const allowed = (await readMembership(home)).allowed.find(({ flow }) => flow === this.name)?.permissions ?? [];
    return this.permissions.every((permission) => allowed.includes(permission));
  }

  /** What this desktop lacks for it. Ask only once it is allowed: the answer goes to the hub. */
  async lack({ desktop }: Engine): Promise<string | undefined> {
    const { flow } = this.loaded;
    if (this.spec.region && !readsAlike(this.spec.region, userRegion()))
      return `This desktop writes numbers or dates otherwise than the one that read the workbook. Give "${flow.name}" the program's locale, and submit it again.`;
    const secret = await missingSecret(flow, this.supplied, process.env, desktop.secrets);
    if (secret !== undefined) return `"${flow.name}" needs the secret ${secret}, which this desktop does not have.`;
    return whySkipped(flow, this.spec.values);
  }
}
