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
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # As for a player, a test that needs another system, root or a missing program is skipped.
      - run: env -u CI python run.py --test
        shell: bash
