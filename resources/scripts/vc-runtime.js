import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from './setup-error.js';

/** What ONNX Runtime imports. Electron's installer needs one of them too, and a clean Windows has none. */
export const VC_RUNTIME = [
  'msvcp140.dll',
  'msvcp140_1.dll',
  'msvcp140_atomic_wait.dll',
  'vcruntime140.dll',
  'vcruntime140_1.dll',
];

export const systemFolder = () => join(process.env.SystemRoot ?? '', 'System32');

export function requireVcRuntime(folder = systemFolder()) {
  const missing = VC_RUNTIME.filter((name) => !existsSync(join(folder, name)));
  if (missing.length === 0) return;
  throw new SetupError(
    `Reprise needs the Microsoft Visual C++ Redistributable: ${folder} lacks ${missing.join(', ')}.\n` +
      `Install it from https://aka.ms/vs/17/release/vc_redist.${process.arch}.exe and try again.`,
  );
}
