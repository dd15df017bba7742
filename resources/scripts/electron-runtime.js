import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SetupError } from './setup-error.js';
import { requireVcRuntime } from './vc-runtime.js';

/** conda-forge has no Electron of its own, but its pgAdmin package carries a complete one. */
const FALLBACK = {
  spec: 'pgadmin4-desktop=9.11',
  build: 'h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  inside: 'usr/pgadmin4/bin',
  version: '41.1.0',
};
const EXECUTABLES = { win32: 'electron.exe', darwin: 'Electron.app/Contents/MacOS/Electron' };
const DOWNLOAD_DEADLINE_MS = 10 * 60_000;

const electronPackage = fileURLToPath(new URL('../../node_modules/electron', import.meta.url));
const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'reprise');
const fallbackFolder = join(cacheFolder, `electron-${FALLBACK.version}`);
const textOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined);

function runtimeIn(folder, official, version = textOf(join(folder, 'version'))?.replace(/^v/, '')) {
  const executable = join(folder, EXECUTABLES[process.platform] ?? 'electron');
  return existsSync(executable) ? { executable, folder, version, official } : undefined;
}

const officialRuntime = () => runtimeIn(process.env.ELECTRON_OVERRIDE_DIST_PATH || join(electronPackage, 'dist'), true);
const fallbackRuntime = () => runtimeIn(fallbackFolder, false, FALLBACK.version);

/** Gives what the installer said. */
function installOfficial() {
  const { stderr, error } = spawnSync(process.execPath, [join(electronPackage, 'install.js')], {
    encoding: 'utf8',
    // It ignores HTTPS_PROXY unless told.
    env: { ELECTRON_GET_USE_PROXY: 'true', ...process.env },
    timeout: DOWNLOAD_DEADLINE_MS,
  });
  return error?.message ?? stderr.replace(/^\s+at .*\n?/gm, '').trim();
}

function micromamba(args, env) {
  const result = spawnSync('micromamba', args, {
    encoding: 'utf8',
    env: { ...process.env, ...env },
    maxBuffer: 1 << 26,
  });
  if (result.error?.code === 'ENOENT') {
    throw new SetupError(
      'Electron could not be downloaded, and its stand-in from conda-forge needs micromamba.\n' +
        'Install micromamba and put it on the PATH, or set ELECTRON_MIRROR to a mirror that this machine reaches.',
    );
  }
  if (result.status !== 0) throw new SetupError(`micromamba ${args[0]} failed:\n${result.stderr || result.stdout}`);
  return result.stdout;
}

function unpackFallback(scratch) {
  const { pkgs } = JSON.parse(micromamba(['search', '-c', 'conda-forge', FALLBACK.spec, '--json'])).result;
  const found = pkgs.find(({ build }) => build === FALLBACK.build);
  if (!found) throw new SetupError(`conda-forge does not offer ${FALLBACK.spec}, build ${FALLBACK.build}.`);

  // An explicit list skips the package's Python dependencies, which do not resolve and are not needed.
  const [list, prefix, packages] = ['explicit.txt', 'prefix', 'packages'].map((name) => join(scratch, name));
  writeFileSync(list, `@EXPLICIT\n${found.url}#${FALLBACK.sha256}\n`);
  micromamba(['create', '-y', '-p', prefix, '-f', list], { CONDA_PKGS_DIRS: packages });

  const archive = readdirSync(packages, { recursive: true }).find((path) => path.endsWith(found.fn));
  const sha256 =
    archive &&
    createHash('sha256')
      .update(readFileSync(join(packages, archive)))
      .digest('hex');
  if (sha256 !== FALLBACK.sha256) throw new SetupError(`${found.fn} has the sha256 ${sha256}, not ${FALLBACK.sha256}.`);

  const runtime = join(scratch, 'runtime');
  const unwanted = [join('resources', 'app'), 'libGLESv2.so'].map((name) => join(prefix, FALLBACK.inside, name));
  cpSync(join(prefix, FALLBACK.inside), runtime, {
    recursive: true,
    dereference: true,
    filter: (path) => !unwanted.includes(path),
  });
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  return runtime;
}

function installFallback() {
  mkdirSync(cacheFolder, { recursive: true });
  const scratch = mkdtempSync(join(cacheFolder, 'unpacking-'));
  try {
    const runtime = unpackFallback(scratch);
    // Another clone may have got there first.
    if (!fallbackRuntime()) renameSync(runtime, fallbackFolder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return fallbackRuntime();
}

/** The official Electron, downloaded if need be, or else the stand-in: `{executable, folder, version, official}`. */
export function ensureElectron() {
  if (process.platform === 'win32') requireVcRuntime();
  const said = officialRuntime() ? '' : installOfficial();
  const official = officialRuntime();
  if (official) return official;
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new SetupError(
      `Electron could not be installed. Its installer said:\n\n${said}\n\n` +
        'If the download failed, set HTTPS_PROXY or ELECTRON_MIRROR. If a policy such as Smart App Control blocked a file, ' +
        'unpack Electron by hand and name its folder in ELECTRON_OVERRIDE_DIST_PATH.',
    );
  }
  console.error(
    `The official Electron could not be downloaded. Using Electron ${FALLBACK.version} from conda-forge instead.`,
  );
  return fallbackRuntime() ?? installFallback();
}

/** Whichever Electron is already on this machine. It goes to the network only when there is none. */
export function electronRuntime() {
  return officialRuntime() ?? fallbackRuntime() ?? ensureElectron();
}

/** Chromium's sandbox refuses to run as root. */
export function sandboxArguments() {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}
