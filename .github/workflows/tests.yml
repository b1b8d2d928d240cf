# Runs the README's test command on each system. The full set of checks is .ci/run.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.10", "3.x"]  # the oldest, which gets pygame, and the newest, with pygame-ce
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      # As for a player, a test that needs another system, root or a missing program is skipped.
      - run: env -u CI python run.py --test
        shell: bash
      - name: Open a real window on each release's sample folder
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends xvfb xdotool openbox x11-utils
          python run.py --test tests/systems/test_samples.py
