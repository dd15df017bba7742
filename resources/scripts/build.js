import * as esbuild from 'esbuild';
import { copyFile, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import assembleKernels from './assemble-kernels.js';
import { CARRIED_RUNTIME, carryRuntime } from './carry-runtime.js';
import { writeNotices } from './notices.js';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

const common = { bundle: true, logLevel: 'warning', sourcemap: 'linked' };
/** Every run loads these. Node reads one file several times faster than their hundreds. */
const BUNDLED = [
  'approx-string-match',
  'chardet',
  'commander',
  'date-fns',
  'decimal.js',
  'fastest-levenshtein',
  'iconv-lite',
  'p-limit',
  'p-retry',
  'pngjs',
  'yaml',
  'zod',
];
const { dependencies, optionalDependencies } = JSON.parse(await readFile('package.json', 'utf8'));
const node = {
  ...common,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  outdir: 'dist',
  minifyWhitespace: true,
  minifySyntax: true,
  external: ['electron', ...Object.keys({ ...dependencies, ...optionalDependencies })].filter(
    (name) => !BUNDLED.includes(name),
  ),
  // The bundled CommonJS packages require Node's own modules.
  banner: { js: "const require = globalThis.process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
};
const browser = { ...common, target: 'chrome130', format: 'esm', minify: true, jsx: 'automatic' };
const bundledFiles = [];

const useCarriedRuntime = {
  name: 'carried runtime',
  setup: (plugin) =>
    plugin.onResolve({ filter: /^onnxruntime-node$/ }, () => ({ path: CARRIED_RUNTIME, external: true })),
};

async function build(options) {
  const { metafile } = await esbuild.build({ ...options, metafile: true });
  bundledFiles.push(...Object.keys(metafile.inputs));
  return Object.keys(metafile.outputs);
}

/** A program that loads its parts on first use. Parts left by earlier builds are removed. */
async function program(name, entry) {
  carryRuntime();
  const outputs = await build({
    ...node,
    entryPoints: { [name]: entry },
    splitting: true,
    chunkNames: `${name}-[name]-[hash]`,
    plugins: [useCarriedRuntime],
  });
  const stale = (await readdir('dist')).filter(
    (file) => file.startsWith(`${name}-`) && !outputs.includes(`dist/${file}`),
  );
  await Promise.all(stale.map((file) => rm(`dist/${file}`, { force: true })));
}

async function page(from, entry, to) {
  await mkdir(to, { recursive: true });
  await copyFile(`${from}/index.html`, `${to}/index.html`);
  await build({
    ...browser,
    entryPoints: { index: `${from}/${entry}` },
    outdir: to,
    loader: { '.woff2': 'file', '.svg': 'file', '.png': 'file' },
  });
}

const preload = (entry, outfile) =>
  build({ ...common, platform: 'node', format: 'cjs', external: ['electron'], entryPoints: [entry], outfile });

const parts = {
  kernels: assembleKernels,
  cli: () => program('cli', 'app/cli/main.ts'),
  workers: () => program('worker', 'app/workers/worker.ts'),
  app: () =>
    Promise.all([
      program('main', 'app/main/main.ts'),
      preload('app/preload/preload.ts', 'dist/preload.cjs'),
      page('renderer', 'main.tsx', 'dist/renderer'),
    ]),
  'order-desk': () =>
    Promise.all([
      build({
        ...node,
        entryPoints: {
          'order-desk/main': 'resources/order-desk/main.ts',
          'order-desk/serve': 'resources/order-desk/serve.ts',
        },
      }),
      preload('resources/order-desk/preload.ts', 'dist/order-desk/preload.cjs'),
      page('resources/order-desk/page', 'index.ts', 'dist/order-desk/page'),
    ]),
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
await Promise.all(wanted.map((name) => parts[name]()));
if (wanted.length === Object.keys(parts).length) writeNotices(bundledFiles);
