import { isAbsolute, resolve } from 'node:path';
import { messageOf } from '../../desktop/errors.ts';
import type { Template } from '../../flow/sentence-model.ts';
import { blocked, failed, Halt } from '../halt.ts';
import type { FilesPort } from '../options.ts';
import type { Call } from '../run/run.ts';
import type { Piece } from '../store/values.ts';

/** An invoice number such as 2027/014 names a file, and not a folder. */
export const asFileName = (text: string): string => text.replace(/[\p{Cc}<>:"/\\|?*]/gu, '_').replace(/^\.+$/, '_');

async function piecesOf({ run }: Call, template: Template): Promise<Piece[]> {
  const pieces = await run.values.pieces(template);
  if (pieces.some(({ secretName }) => secretName)) throw blocked('value', "A secret cannot be part of a file's name.");
  if (pieces.every(({ text }) => text.trim() === ''))
    throw blocked('value', `${template} is empty, so it names no file.`);
  return pieces;
}

export async function fileNameOf(call: Call, template: Template): Promise<string> {
  return asFileName((await piecesOf(call, template)).map(({ text }) => text).join(''));
}

/** A value may be the whole path, or an absolute folder at its start. Anywhere else it is part of one name. */
export async function pathOf(call: Call, template: Template): Promise<string> {
  const pieces = await piecesOf(call, template);
  const written = pieces.map(({ text, isValue }, at) =>
    !isValue || (at === 0 && (pieces.length === 1 || isAbsolute(text))) ? text : asFileName(text),
  );
  return resolve(
    call.session.options.folder ?? '',
    written.join('').replace(/^~(?=$|[/\\])/, () => call.disk.home),
  );
}

export function filesOf({ session }: Call): FilesPort {
  if (session.options.files) return session.options.files;
  throw new Halt('error', 'system', 'This run cannot read or write spreadsheets and PDFs.');
}

/** Changes files, through the gate. `what` is for the trace. */
export async function changeFiles(call: Call, what: string, change: () => Promise<void>): Promise<void> {
  call.noteInput(what);
  await call.gate.effect(change).catch((error: unknown) => {
    throw error instanceof Halt || !(error instanceof Error && 'code' in error)
      ? error
      : failed('system', `${what} failed: ${messageOf(error)}`);
  });
}
