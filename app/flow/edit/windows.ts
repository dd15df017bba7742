import { isMap } from 'yaml';
import type { YAMLMap } from 'yaml';
import type { Surface } from '../model.ts';
import { surfaceData } from '../print.ts';
import { FLOW_KEYS } from '../reading/sentence-flow.ts';
import { dropIfEmpty, editFlow, sectionOf, setKey, valueOf } from './document.ts';

function putSurface(holder: YAMLMap, surface: Surface): void {
  const { app, window } = { app: undefined, ...surfaceData(surface) };
  setKey(holder, 'app', app, FLOW_KEYS);
  setKey(holder, 'window', window, FLOW_KEYS);
}

/** Sets the flow's own window, or with a name one of its other windows. */
export function setSurface(text: string, name: string | undefined, surface: Surface): string {
  return editFlow(text, (root) => putSurface(name === undefined ? root : holderOf(root, name), surface));
}

/** Changes the title alone, and so keeps a built-in app and the window's size. */
export function setWindowTitle(text: string, title: string, name?: string): string {
  return editFlow(text, (root) => {
    const holder = name === undefined ? root : holderOf(root, name);
    const [app, window] = [valueOf(holder, 'app'), valueOf(holder, 'window')];
    if (isMap(app)) setKey(app, 'window_title', title);
    if (isMap(window) && (!isMap(app) || valueOf(window, 'title'))) setKey(window, 'title', title);
    else if (!isMap(window) && (window || !isMap(app))) setKey(holder, 'window', title, FLOW_KEYS);
  });
}

export function removeSurface(text: string, name: string): string {
  return editFlow(text, (root) => {
    setKey(sectionOf(root, 'apps'), name, undefined);
    dropIfEmpty(root, 'apps');
  });
}

const holderOf = (root: YAMLMap, name: string) => sectionOf(sectionOf(root, 'apps'), name);
