import type { FrameBox } from '../desktop/geometry.ts';
import { FLOW_VERSION } from './model.ts';
import type { Defaults, Flow, Handler, Param, Picture, Redaction, Surface } from './model.ts';
import { actionData, conditionData, durationData, retryData, stepsData } from './print-steps.ts';
import { printWorkflow } from './workflow/print.ts';
import { Inline, writeYaml } from './yaml/write.ts';

const unlessEmpty = <T extends object>(data: T) =>
  Object.values(data).some((value) => value !== undefined) ? data : undefined;
const boxData = ({ x, y, width, height }: FrameBox) => new Inline([x, y, width, height]);

function mapValues<T>(record: Readonly<Record<string, T>>, convert: (value: T) => unknown) {
  return unlessEmpty(Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)])));
}

export function surfaceData({ title, command, reuse, size, position }: Surface) {
  const placed = size && { width: size.width, height: size.height, x: position?.x, y: position?.y };
  if (command !== undefined)
    return { app: { command, window_title: title, reuse }, window: placed && new Inline(placed) };
  return { window: placed ? new Inline({ title, ...placed }) : title };
}

export function paramData(param: Param): Inline {
  return new Inline({
    name: param.name,
    default: param.secret ? undefined : param.default,
    secret: param.secret,
    description: param.description,
  });
}

export function pictureData({ png, aim, box, origin, window, twins, inDialog, besideDialog, element, among }: Picture) {
  return {
    element: element && new Inline({ role: element.role, name: element.name, wordless: element.wordless || undefined }),
    aim: new Inline([aim.x, aim.y]),
    box: boxData(box),
    origin: new Inline([origin.x, origin.y]),
    window: new Inline([window.width, window.height]),
    twins: twins || undefined,
    among: among && new Inline({ place: among.place, count: among.count, beside: among.beside, above: among.above }),
    in_dialog: inDialog || undefined,
    beside_dialog: besideDialog || undefined,
    png,
  };
}

export function handlerData({ trigger, actions, resume }: Handler) {
  return { trigger: conditionData(trigger), actions: actions.map(actionData), resume };
}

function redactionData(rule: Redaction) {
  if (rule.kind === 'label') return rule.label;
  return { target: new Inline(rule.kind === 'id' ? { automation_id: rule.id } : { rect: boxData(rule.box) }) };
}

function defaultsData({ timeoutMs, retry, recoveryLimit: limit }: Defaults) {
  return unlessEmpty({ timeout: durationData(timeoutMs), retry: retryData(retry), recovery: unlessEmpty({ limit }) });
}

/** The flow as YAML that reads back the same. To keep a file's comments, edit its text instead. */
export function printFlow(flow: Flow): string {
  if (flow.workflow) return writeYaml({ version: FLOW_VERSION, ...printWorkflow(flow) });
  return writeYaml({
    version: FLOW_VERSION,
    name: flow.name,
    description: flow.description,
    locale: flow.locale,
    ...(flow.surface && surfaceData(flow.surface)),
    apps: mapValues(flow.surfaces, surfaceData),
    params: unlessEmpty(flow.params.map(paramData)),
    defaults: defaultsData(flow.defaults),
    skip_unless_env: unlessEmpty(flow.skipUnlessEnv),
    redact: unlessEmpty(flow.redact.map(redactionData)),
    handlers: unlessEmpty(Object.fromEntries(flow.handlers.map((handler) => [handler.name, handlerData(handler)]))),
    setup: unlessEmpty(stepsData(flow.setup)),
    steps: stepsData(flow.steps),
    verify: flow.verify && stepsData(flow.verify),
    reset: unlessEmpty(stepsData(flow.reset)),
    exports: unlessEmpty(flow.exports),
    pictures: mapValues(flow.pictures, pictureData),
    flows: mapValues(flow.flows ?? {}, ({ text }) => text),
  });
}
