import { isLocale } from '../../values/region.ts';
import { defined } from '../lint/defined.ts';
import type { Flow } from '../model.ts';
import type { YamlMap } from '../yaml/node.ts';
import type { YamlReader } from '../yaml/reader.ts';
import { readDefaults, readHandlers, readParams, readPictures, readRedactions } from './sections.ts';
import { readSteps } from './steps.ts';
import { builtInAppOf, readSurface, readSurfaces } from './surfaces.ts';

/** In the order that they are written in. */
export const FLOW_KEYS = [
  'version',
  'name',
  'description',
  'locale',
  'control',
  'app',
  'window',
  'apps',
  'params',
  'defaults',
  'skip_unless_env',
  'redact',
  'handlers',
  'setup',
  'steps',
  'verify',
  'reset',
  'exports',
  'pictures',
  'flows',
] as const;

const FOR_OTHER_ADAPTERS = [
  'url',
  'session',
  'mock',
  'browser',
  'connection',
  'login',
  'agent',
  'tools',
  'mcp',
  'strict',
];

function withoutOtherAdapters(root: YamlMap, reader: YamlReader): YamlMap {
  const entries = new Map(root.entries);
  for (const name of FOR_OTHER_ADAPTERS) {
    const entry = entries.get(name);
    if (entry)
      reader.error(
        entry.key,
        `"${name}" is for web, SAP or agent flows and is not supported. Reprise works from the screen.`,
      );
    entries.delete(name);
  }
  return { ...root, entries };
}

/** As much of the flow as can be read. It is whole only if the reader has not failed. */
export function readSentenceFlow(root: YamlMap, reader: YamlReader, allowFreeform?: boolean): Flow | undefined {
  const fields = reader.fields(withoutOtherAdapters(root, reader), 'the flow', FLOW_KEYS);
  if (!fields) return undefined;
  const context = { reader, allowFreeform, app: builtInAppOf(fields.get('app')) };
  reader.fields(fields.get('control'), '"control"', ['id', 'title']);
  return defined({
    name: reader.words(fields.need('name'), '"name"') ?? '',
    description: reader.text(fields.get('description'), '"description"'),
    locale: reader.scalar(fields.get('locale'), '"locale"', 'a locale such as de-DE or en-GB', (text) =>
      isLocale(text) ? text : undefined,
    ),
    params: readParams(fields.get('params'), reader),
    defaults: readDefaults(fields.get('defaults'), reader),
    surface: readSurface(fields, reader),
    surfaces: readSurfaces(fields.get('apps'), reader),
    setup: readSteps(fields.get('setup'), 'setup', context),
    steps: readSteps(fields.need('steps'), 'steps', context),
    verify: fields.get('verify') && readSteps(fields.get('verify'), 'verify', context),
    reset: readSteps(fields.get('reset'), 'reset', context),
    handlers: readHandlers(fields.get('handlers'), context),
    redact: readRedactions(fields.get('redact'), reader),
    exports: reader.named(fields.get('exports'), '"exports"', (value) => reader.value(value, 'An export')),
    skipUnlessEnv: reader.list(fields.get('skip_unless_env'), '"skip_unless_env"', (item) =>
      reader.words(item, 'A variable'),
    ),
    pictures: readPictures(fields.get('pictures'), reader),
  });
}
