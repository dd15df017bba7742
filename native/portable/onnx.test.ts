import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { installedFile } from '../../app/desktop/installation.ts';
import { onnxRuntime } from './onnx.ts';

test('running a network leaves no telemetry in the home folder', async () => {
  const home = await mkdtemp(join(tmpdir(), 'reprise-onnx-'));
  onTestFinished(() => rm(home, { recursive: true }));
  const { ORT_DISABLE_TELEMETRY, XDG_CACHE_HOME, ...env } = process.env;
  const script = `
    import { onnxRuntime } from './native/portable/onnx.ts';
    const network = await onnxRuntime().load('resources/recogniser/recogniser.onnx');
    const { shape } = await network.run({ data: new Float32Array(24 * 32), shape: [1, 1, 24, 32] });
    console.log(String(shape[1]), process.env.ORT_DISABLE_TELEMETRY);`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', '--input-type=module', '-e', script],
    {
      cwd: installedFile(),
      env: { ...env, HOME: home, USERPROFILE: home },
    },
  );
  expect(stdout.trim()).toBe('16 1');
  expect(await readdir(home, { recursive: true })).not.toContain(join('.cache', 'Microsoft'));
});

test('a file that is no model is named in the error', async () => {
  await expect(onnxRuntime().load(installedFile('LICENSE'))).rejects.toThrow(/The model .*LICENSE did not load/);
});
