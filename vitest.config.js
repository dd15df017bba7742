import { defineConfig } from 'vitest/config';

/** Their figures hold for Debian's fonts as Linux draws them. The rules that they test are the same on every system. */
const NEED_DEBIAN_FONTS = ['app/player/simulation.test.ts', 'app/sight/terminal/terminal.test.ts'];

export default defineConfig({
  test: {
    include: ['{app,native,renderer,resources}/**/*.test.{ts,tsx}'],
    exclude: process.platform === 'linux' ? [] : NEED_DEBIAN_FONTS,
    globalSetup: 'resources/scripts/assemble-kernels.js',
    // A deadline here only catches a hang. Speed belongs to the benchmarks.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    env: { ORT_DISABLE_TELEMETRY: '1' },
  },
});
