import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // These take minutes and more packages, so each has a configuration of its own.
  testIgnore: ['e2e/platform/wine/**', 'e2e/remote/long/**'],
  // More than the cores of a small machine, since a test waits for a third of its time.
  workers: 3,
  fullyParallel: true,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  // A deadline here only catches a hang. Speed belongs to the benchmarks.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  reporter: 'list',
});
