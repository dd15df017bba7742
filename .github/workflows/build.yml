name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    # The Linux tests install Debian's packages, as root.
    container: ${{ startsWith(matrix.os, 'ubuntu') && 'node:20-bookworm' || null }}
    timeout-minutes: 60
    env:
      ONNXRUNTIME_NODE_INSTALL: skip
      CSC_IDENTITY_AUTO_DISCOVERY: 'false'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm test
      - name: Check the ports on the Windows desktop
        if: runner.os == 'Windows'
        # Git for Windows carries Tk, in a folder that has changed between its releases.
        run: |
          $wish = Get-ChildItem "$env:ProgramFiles\Git" -Recurse -Filter wish.exe | Select-Object -First 1
          if (-not $wish) { throw 'Git for Windows has no wish.exe.' }
          $env:REPRISE_TEST_WISH = $wish.FullName
          npx playwright test e2e/platform/contract.spec.ts --workers 1
        shell: pwsh
      - run: npm run dist
      - uses: actions/upload-artifact@v4
        with:
          name: reprise-${{ runner.os }}
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.tar.gz
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ runner.os }}
          path: test-results
