import { copyFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { requireVcRuntime, systemFolder, VC_RUNTIME } from './vc-runtime.js';

/** electron-builder's `Arch`. */
const ARCHITECTURES = ['ia32', 'x64', 'armv7l', 'arm64'];

/** Whether a file among the unpacked ones is a binary of no use on this system. A package may load every system's script. */
export function isForAnotherSystem(path, platform, arch) {
  if (!/\.(node|dll|dylib|exe|so(\.\d+)*)$/.test(path)) return false;
  const [, system, processor] =
    /(?:^|[/.-])(linux|darwin|win32|windows)(?:musl)?(?:[/-](x64|arm64|ia32|arm|loong64|riscv64)\b)?/.exec(path) ?? [];
  if (system === undefined) return false;
  // In Electron on Linux, sharp runs as WebAssembly.
  const unusedSharp = platform === 'linux' && path.includes('@img/sharp-');
  const otherLibc = /musl/.test(path);
  return system.replace('windows', 'win32') !== platform || (processor ?? arch) !== arch || unusedSharp || otherLibc;
}

/** Carrying it spares the user an installer that needs an administrator. */
function addVcRuntime(folders) {
  const source = process.env.VC_RUNTIME_FOLDER ?? systemFolder();
  requireVcRuntime(source);
  for (const name of VC_RUNTIME) for (const folder of folders) copyFileSync(join(source, name), join(folder, name));
}

export default function afterPack({ appOutDir, electronPlatformName: platform, arch: archIndex, packager }) {
  const arch = ARCHITECTURES[archIndex];
  const unpacked = join(packager.getResourcesDir(appOutDir), 'app.asar.unpacked');
  const runtime = join(unpacked, 'dist', 'onnxruntime', 'bin', 'napi-v6', platform, arch);
  if (!existsSync(runtime))
    throw new Error(`This build has no ONNX Runtime for ${platform}/${arch}. Run \`npm run dist\` on that system.`);

  for (const path of readdirSync(unpacked, { recursive: true })) {
    if (isForAnotherSystem(path.replaceAll('\\', '/'), platform, arch)) rmSync(join(unpacked, path));
  }
  // Node looks for an addon's libraries beside the addon, not beside the program.
  if (platform === 'win32') addVcRuntime([appOutDir, runtime]);
}
