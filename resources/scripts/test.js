import { existsSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { runToEnd } from './commands.js';
import { ensureElectron } from './electron-runtime.js';
import { installNodePackages, scriptOf } from './node-packages.js';
import { runScript } from './setup-error.js';
import { FOR_A_PRIVATE_DISPLAY, FOR_TESTS, installPackagesMeanwhile, TO_OPEN_THE_APP } from './system-packages.js';

/** Each test's result and duration stay here until the next run. */
const REPORTS = '.cache/test-reports';

const total = { passed: 0, failed: 0 };
const failedStages = [];

/** Runs one stage. It counts as one test, unless `count` finds its tests in a report. */
async function stage(name, args, { count, ...options } = {}) {
  const started = Date.now();
  const { code, output } = await runToEnd(process.execPath, args, {
    ...options,
    env: { ORT_DISABLE_TELEMETRY: '1', ...options.env },
  });
  const { passed, failed } = count?.() ?? { passed: Number(code === 0), failed: 0 };
  total.passed += passed;
  total.failed += Math.max(failed, Number(code !== 0));
  if (code !== 0) failedStages.push(name);
  console.log(
    `${code === 0 ? 'ok    ' : `${output}\nFAILED`} ${name} (${Math.round((Date.now() - started) / 1000)} s)`,
  );
  return code === 0;
}

const STATIC_CHECKS = {
  tsc: ['typescript', 'tsc', ['-p', 'tsconfig.json']],
  ESLint: ['eslint', undefined, ['.', '--cache', '--cache-strategy=content', '--cache-location=.cache/eslint']],
  Prettier: ['prettier', undefined, ['--check', '.', '--cache', '--cache-strategy=content']],
  'dependency-cruiser': ['dependency-cruiser', 'depcruise', ['app', 'native', 'renderer']],
};

/** Tests on real windows wait for a third of their time, which these checks use. */
async function runStaticChecks() {
  for (const [name, [from, command, args]] of Object.entries(STATIC_CHECKS))
    await stage(name, [scriptOf(from, command), ...args], { background: true });
}

const fromReport = (file, count) => () =>
  existsSync(file) ? count(JSON.parse(readFileSync(file, 'utf8'))) : undefined;

async function runTests() {
  const [unit, windows] = [join(REPORTS, 'unit.json'), join(REPORTS, 'windows.json')];
  const isBuilt = await stage('build', ['resources/scripts/build.js']);
  await stage(
    'unit tests',
    [
      scriptOf('vitest'),
      'run',
      `--maxWorkers=${availableParallelism()}`,
      '--reporter=default',
      '--reporter=json',
      `--outputFile.json=${unit}`,
    ],
    {
      shown: true,
      count: fromReport(unit, (report) => ({ passed: report.numPassedTests, failed: report.numFailedTests })),
    },
  );
  if (!isBuilt) return console.log('The tests on real windows were left out, because the build failed.');
  if (process.platform !== 'linux')
    return console.log('The tests on real windows were left out, because they need Xvfb, which only Linux has.');
  await stage('tests on real windows', [scriptOf('@playwright/test', 'playwright'), 'test', '--reporter=list,json'], {
    shown: true,
    env: { PLAYWRIGHT_JSON_OUTPUT_FILE: windows },
    count: fromReport(windows, ({ stats }) => ({ passed: stats.expected, failed: stats.unexpected })),
  });
}

await runScript(async () => {
  const system = installPackagesMeanwhile([...TO_OPEN_THE_APP, ...FOR_A_PRIVATE_DISPLAY, ...FOR_TESTS]);
  installNodePackages();
  ensureElectron();
  await system;
  rmSync(REPORTS, { recursive: true, force: true });
  await Promise.all([runTests(), runStaticChecks()]);
  if (failedStages.length > 0) console.log(`\nFailed: ${failedStages.join(', ')}.`);
  console.log(`\n${total.passed} passed, ${total.failed} failed`);
  return Number(total.failed > 0);
});
