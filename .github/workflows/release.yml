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
        system: [windows-latest, macos-latest, macos-15-intel, ubuntu-latest]
        include:
          # Debian 12, since a Linux build needs the glibc of the system that made it.
          - system: ubuntu-latest
            container: python:3.13-bookworm
            display: xvfb-run --auto-servernum
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"  # 3.14 would get pygame-ce, and older ones lack security fixes here
      - if: matrix.container
        run: apt-get update && apt-get install --yes --no-install-recommends xvfb xauth
      - run: python run.py --build
      - name: See that it opens a window and serves the page
        run: ${{ matrix.display }} python bundle/try_out.py dist/ttt-infinite/ttt-infinite
      - uses: actions/upload-artifact@v7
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
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
