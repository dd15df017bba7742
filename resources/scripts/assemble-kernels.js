import { mkdir, readFile } from 'node:fs/promises';
import loadWabt from 'wabt';
import writeFileAtomic from 'write-file-atomic';

/** Also Vitest's global set-up, since the unit tests run from source. */
export default async function assembleKernels() {
  const source = await readFile('app/desktop/kernels/kernels.wat', 'utf8');
  const module = (await loadWabt()).parseWat('kernels.wat', source);
  module.validate();
  await mkdir('dist', { recursive: true });
  await writeFileAtomic('dist/kernels.wasm', Buffer.from(module.toBinary({}).buffer));
}
