import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import type { Plugin } from 'esbuild';
import type { Kit } from './kits.ts';

const FOLDER = resolve('.cache/field');
const SHARED = ['react@19.3.1', 'react-dom@19.3.1', 'vue@3.5.48', 'dayjs@1.11.23'];
const SERVER_MS = 150;

function install(packages: readonly string[]): void {
  const isThere = (spec: string) => existsSync(join(FOLDER, 'node_modules', spec.slice(0, spec.lastIndexOf('@'))));
  if (packages.every(isThere)) return;
  mkdirSync(FOLDER, { recursive: true });
  const options = ['--prefix', FOLDER, '--ignore-scripts', '--no-audit', '--no-fund', '--legacy-peer-deps'];
  execFileSync('npm', ['install', ...options, '--loglevel=error', ...packages], { stdio: 'inherit' });
}

/** The kits' imports come from the benchmark's own folder, and not from the project's packages. */
const fromFolder: Plugin = {
  name: 'from-folder',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, kind, importer }) =>
      importer.startsWith(import.meta.dirname) ? bundler.resolve(path, { kind, resolveDir: FOLDER }) : undefined,
    ),
};

const bundles = new Map<Kit, Promise<unknown>>();

function bundle(kit: Kit): Promise<unknown> {
  install([...SHARED, ...kit.packages]);
  const asData = ['.woff', '.woff2', '.ttf', '.eot', '.jpg', '.svg', '.png', '.gif'].map((ending) => [
    ending,
    'dataurl',
  ]);
  return build({
    entryPoints: [join(import.meta.dirname, 'kits', `${kit.name}.tsx`)],
    outdir: join(FOLDER, 'pages'),
    bundle: true,
    jsx: 'automatic',
    tsconfigRaw: { compilerOptions: { jsxImportSource: kit.runtime ?? 'react' } },
    define: { 'process.env.NODE_ENV': '"production"', 'process.env': '{}' },
    loader: Object.fromEntries(asData),
    plugins: [fromFolder],
    logLevel: 'error',
  });
}

/** Serves one screen on loopback, and keeps what the page posts. */
export async function servePage(kit: Kit, spec: { title: string }) {
  await (bundles.get(kit) ?? bundles.set(kit, bundle(kit)).get(kit));
  const stored: unknown[] = [];
  const page = `<!doctype html><meta charset="utf-8"><title>${spec.title}</title><link rel="stylesheet" href="${kit.name}.css">
    <body style="margin:0"><div id="app"></div><script>SPEC = ${JSON.stringify(spec)}</script><script src="${kit.name}.js"></script>`;
  const server = createServer(async (request, response) => {
    const file = join(FOLDER, 'pages', request.url);
    if (request.url === '/') return void response.end(page);
    if (request.url !== '/store') return void response.end(existsSync(file) ? readFileSync(file) : '');
    stored.push(JSON.parse(await text(request)));
    await sleep(SERVER_MS);
    response.end();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', () => listening(undefined)));
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    stored: async () => [...stored],
    close: () => server.close(),
  };
}
