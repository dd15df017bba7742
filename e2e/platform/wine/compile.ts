import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { installedFile } from '../../../app/desktop/installation.ts';
import { SYSTEM } from './install.ts';

/** Builds one of the C programs in this folder, and gives its path. */
export function compile(name: string, folder: string, libraries: readonly string[]): string {
  const [source, program] = [installedFile(`e2e/platform/wine/${name}.c`), join(folder, `${name}.exe`)];
  const headers = join(SYSTEM, 'usr/share/mingw-w64/include');
  execFileSync('x86_64-w64-mingw32-gcc', ['-isystem', headers, '-mwindows', source, '-o', program, ...libraries]);
  return program;
}
