import type { EachValue, Flow } from '../flow/model.ts';
import type { Target, Template } from '../flow/sentence-model.ts';
import { splitTemplate, TODAY } from '../flow/template.ts';
import { today } from '../values/date.ts';
import { Halt } from './halt.ts';
import { Memory } from './memory.ts';
import type { Session } from './session.ts';

export interface Filled {
  readonly text: string;
  /** Some of it is a secret, so it is never shown or read back. */
  readonly secret: boolean;
  /** The parameters in it that are no secrets. */
  readonly params: Readonly<Record<string, string>>;
}

const own = <T>(record: Readonly<Record<string, T>> | undefined, key: string) =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;
const noValue = (reason: string, advice?: string) => new Halt('error', 'value', reason, advice);

/** Gives each `${…}` of a flow its value at the moment of use. */
export class Values {
  readonly memory = new Memory();
  readonly captured = this.memory.remembered;
  /** The values of the `foreach` blocks being played, innermost last. */
  readonly each: EachValue[] = [];

  constructor(
    private readonly session: Session,
    private readonly flow: Flow,
    private readonly given: Readonly<Record<string, string>>,
  ) {}

  async fill(template: Template): Promise<Filled> {
    let text = '';
    let secret = false;
    const params: Record<string, string> = {};
    for (const part of splitTemplate(template)) {
      if (part.kind === 'text') text += part.text;
      else if (part.kind === 'captured') text += this.capture(part.name);
      else if (part.kind === 'each') text += this.eachValue(part.key);
      else {
        const named = await this.named(part.name);
        if (named.secret) secret = true;
        else params[part.name] = named.value;
        text += named.value;
      }
    }
    return { text, secret, params };
  }

  async text(template: Template): Promise<string> {
    return (await this.fill(template)).text;
  }

  /** For text that is sought on screen, where an empty value would match anything. */
  async sought(template: Template): Promise<string> {
    const text = await this.text(template);
    if (text.trim() === '') throw noValue(`${template} is empty, so there is nothing to look for.`, 'Give it a value.');
    return text;
  }

  allSought(templates: readonly Template[]): Promise<string[]> {
    return Promise.all(templates.map((template) => this.sought(template)));
  }

  async target(target: Target): Promise<Target> {
    if (target.kind === 'id' || target.kind === 'guessed') return target;
    const scope = target.within && {
      within: { ...target.within, containing: await this.allSought(target.within.containing) },
    };
    if (target.kind === 'label') return { ...target, ...scope, label: await this.sought(target.label) };
    if (target.kind === 'cell') return { ...target, ...scope, column: await this.sought(target.column) };
    return { ...target, ...scope };
  }

  capture(name: string): string {
    const value = this.captured.get(name);
    if (value === undefined)
      throw noValue(`Nothing has been remembered as ${name} yet.`, `Add a Remember step for ${name} before this one.`);
    return value;
  }

  /** A name that is neither declared nor given comes from the environment or the secret store, and is a secret. */
  async named(name: string): Promise<{ value: string; secret: boolean }> {
    const declared = this.flow.params.find((param) => param.name === name);
    if (this.memory.earlier?.lost?.includes(name))
      throw noValue(`The value that this run had for ${name} is not known.`, 'Continue the run again, and give it.');
    const plain = own(this.given, name) ?? (declared ? declared.default : name === TODAY ? today() : undefined);
    if (plain !== undefined && !declared?.secret) return { value: plain, secret: false };
    const value = plain ?? (declared && !declared.secret ? undefined : await this.secretNamed(name));
    if (value === undefined) {
      const elsewhere =
        declared && !declared.secret ? '' : ', set it in the environment, or keep it in the secret store';
      throw noValue(`No value was given for ${name}.`, `Give it with --var ${name}=…${elsewhere}.`);
    }
    this.session.privacy.conceal(value);
    return { value, secret: true };
  }

  refuseLookUp(name: string): void {
    if (this.session.options.bareEnvironment)
      throw noValue(
        `This run may not read ${name} from the environment or the secret store.`,
        'That needs the switch "secrets".',
      );
  }

  private async secretNamed(name: string): Promise<string | undefined> {
    this.refuseLookUp(name);
    const { secrets } = this.session.engine.desktop;
    return own(this.session.options.environment, name) ?? ((await secrets.available()) ? secrets.get(name) : undefined);
  }

  private eachValue(key: string | undefined): string {
    const current = this.each.at(-1);
    const value = typeof current === 'string' ? (key === undefined ? current : undefined) : own(current, key ?? '');
    if (value === undefined) throw noValue(`\${each${key === undefined ? '' : `.${key}`}} has no value here.`);
    return value;
  }
}
