import { app, dialog, shell } from 'electron';
import type { BrowserWindow } from 'electron';
import { basename, dirname, extname, join } from 'node:path';

const kinds = {
  flow: { name: 'Reprise flow', ending: '.flow.yaml', also: ['.yaml', '.yml'] },
  page: { name: 'Web page', ending: '.html', also: ['.htm'] },
  word: { name: 'Word document', ending: '.docx', also: [] },
  trace: { name: 'Reprise run', ending: '.trace.zip', also: ['.zip'] },
  text: { name: 'Text', ending: '.txt', also: [] },
};

let lastSaved: string | undefined;

/** Gives the name of the file, or nothing if the analyst thought better of it. */
export async function saveAs(
  window: BrowserWindow,
  stem: string,
  as: keyof typeof kinds,
  write: (file: string) => Promise<unknown>,
): Promise<string | undefined> {
  const { name, ending, also } = kinds[as];
  const folder = lastSaved ? dirname(lastSaved) : app.getPath('documents');
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(folder, stem.replace(/[\p{Cc}<>:"/\\|?*]+/gu, ' ').trim() + ending),
    filters: [{ name, extensions: [extname(ending).slice(1)] }],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  if (canceled) return undefined;
  const file = [ending, ...also].some((end) => filePath.toLowerCase().endsWith(end)) ? filePath : filePath + ending;
  await write(file);
  lastSaved = file;
  return basename(file);
}

export function showLastSaved(): void {
  if (lastSaved) shell.showItemInFolder(lastSaved);
}
