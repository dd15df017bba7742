import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { missingPackages } from './node-packages.js';
import { missingFrom } from './system-packages.js';
import { requireVcRuntime, VC_RUNTIME } from './vc-runtime.js';

it('counts a system package as there when it is installed or another provides it', () => {
  const listing = 'installed xvfb xserver\nconfig-files openbox \ninstalled libasound2t64 libasound2 (= 1.2), other\n';
  expect(missingFrom(['xvfb', 'openbox', 'libasound2', 'tk', 'tk'], listing)).toEqual(['openbox', 'tk']);
});

it('finds Node packages that are absent or of another version, but for optional ones', () => {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-setup-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (path, json) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), JSON.stringify(json));
  };
  const wanted = { there: {}, old: {}, absent: {}, 'for-windows': { optional: true } };
  const entries = Object.entries(wanted).map(([name, more]) => [`node_modules/${name}`, { version: '2.0.0', ...more }]);
  write('package-lock.json', { packages: { '': {}, ...Object.fromEntries(entries) } });
  write('node_modules/there/package.json', { version: '2.0.0' });
  write('node_modules/old/package.json', { version: '1.0.0' });
  expect(missingPackages(folder)).toEqual(['node_modules/old', 'node_modules/absent']);
});

it('names the Visual C++ Redistributable and the files of it that are missing', () => {
  const folder = mkdtempSync(join(tmpdir(), 'reprise-setup-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of VC_RUNTIME.slice(1)) writeFileSync(join(folder, name), '');
  expect(() => requireVcRuntime(folder)).toThrow(/Visual C\+\+ Redistributable: .* lacks msvcp140\.dll\./);
  writeFileSync(join(folder, VC_RUNTIME[0]), '');
  expect(() => requireVcRuntime(folder)).not.toThrow();
});
