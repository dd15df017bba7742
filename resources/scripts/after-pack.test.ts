import { expect, test } from 'vitest';
import { isForAnotherSystem } from './after-pack.js';

const FILES = [
  'node_modules/@img/sharp-libvips-linux-x64/lib/libvips-cpp.so.8.18.0',
  'node_modules/@img/sharp-wasm32/lib/sharp.wasm',
  'node_modules/@img/sharp-win32-x64/lib/libvips.dll',
  'node_modules/@napi-rs/keyring-linux-x64-musl/keyring.node',
  'node_modules/@nut-tree-fork/libnut-darwin/libnut.node',
  'node_modules/clipboardy/lib/linux.js',
  'node_modules/clipboardy/lib/windows.js',
  'node_modules/uiohook-napi/prebuilds/linux-arm64/other.node',
  'node_modules/uiohook-napi/prebuilds/linux-x64/hook.node',
];

test.each([
  ['linux', ['sharp.wasm', 'linux.js', 'windows.js', 'hook.node']],
  ['win32', ['sharp.wasm', 'libvips.dll', 'linux.js', 'windows.js']],
])('a build for %s keeps its own binaries and every script', (platform, kept) => {
  expect(
    FILES.filter((path) => !isForAnotherSystem(path, platform, 'x64')).map((path) => path.split('/').at(-1)),
  ).toEqual(kept);
});
