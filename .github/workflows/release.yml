# Builds the download on each system. A tag such as v1.1.0 also drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since a Linux build needs the glibc of the machine that made it.
        system: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py --build
      - name: See that it starts
        run: dist/ttt-infinite/ttt-infinite analyse --json | grep plies
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: |
            dist/*.zip
            dist/*.tar.xz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
