import { defined } from '../lint/defined.ts';
import type { Surface } from '../model.ts';
import { BUILT_IN_SURFACES } from '../sentences/built-in-apps.ts';
import type { BuiltInApp } from '../sentences/built-in-apps.ts';
import { excerpt } from '../suggest.ts';
import type { YamlNode } from '../yaml/node.ts';
import type { Fields, YamlReader } from '../yaml/reader.ts';

const OTHER_ADAPTERS = ['web', 'sap', 'api', 'agent'];
const SIDE = { min: 1, max: 32_767 };

function readWindow(node: YamlNode | undefined, reader: YamlReader): Partial<Surface> {
  if (node?.kind !== 'map') return defined({ title: reader.value(node, '"window"') || undefined });
  const fields = reader.fields(node, '"window"', ['title', 'width', 'height', 'x', 'y']);
  const isPlaced = fields?.get('x') ?? fields?.get('y');
  const isSized = isPlaced ?? fields?.get('width') ?? fields?.get('height');
  const [width, height] = isSized
    ? (['width', 'height'] as const).map((key) => reader.integer(fields?.need(key), `"${key}"`, SIDE))
    : [];
  const [x, y] = isPlaced ? (['x', 'y'] as const).map((key) => reader.integer(fields?.need(key), `"${key}"`)) : [];
  return defined({
    title: reader.value(fields?.get('title'), '"title"') || undefined,
    size: width && height ? { width, height } : undefined,
    position: x !== undefined && y !== undefined ? { x, y } : undefined,
  });
}

export function builtInAppOf(node: YamlNode | undefined): BuiltInApp | undefined {
  const name = node?.kind === 'text' ? node.text.toLowerCase() : '';
  return name === 'calc' || name === 'notepad' ? name : undefined;
}

function readApp(node: YamlNode | undefined, reader: YamlReader): Partial<Surface> {
  if (node?.kind === 'map') {
    const fields = reader.fields(node, '"app"', ['command', 'window_title', 'reuse']);
    return defined({
      command: reader.words(fields?.need('command'), '"command"'),
      title: reader.words(fields?.need('window_title'), '"window_title"'),
      reuse: reader.boolean(fields?.get('reuse'), '"reuse"'),
    });
  }
  if (node?.kind === 'text' && OTHER_ADAPTERS.includes(node.text.toLowerCase())) {
    return (
      reader.error(
        node,
        `"app: ${node.text}" is not supported. Reprise works from the screen: leave "app" out and name the program's window.`,
      ) ?? {}
    );
  }
  const name = reader.choice(node, '"app"', ['vision', 'calc', 'notepad']);
  return name && name !== 'vision' ? BUILT_IN_SURFACES[name] : {};
}

/** From `app` and `window`. Undefined when they name no window. */
export function readSurface(fields: Pick<Fields<'app' | 'window'>, 'get'>, reader: YamlReader): Surface | undefined {
  const { title, ...rest } = { ...readApp(fields.get('app'), reader), ...readWindow(fields.get('window'), reader) };
  return title === undefined ? undefined : { title, ...rest };
}

export function readSurfaces(node: YamlNode | undefined, reader: YamlReader): Record<string, Surface> {
  return reader.named(node, '"apps"', (value, name, { key }) => {
    if (!/^[a-z][a-z0-9_-]*$/.test(name))
      reader.error(key, `An app's name is made of small letters, digits, "-" and "_", unlike "${excerpt(name)}".`);
    const fields = reader.fields(value, `the app "${excerpt(name)}"`, ['app', 'window']);
    return (
      fields &&
      (readSurface(fields, reader) ??
        reader.error(key, `The app "${excerpt(name)}" needs a "window": part of its title.`))
    );
  });
}
