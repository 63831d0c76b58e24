name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container:
      image: debian:12 # the oldest system that the app is to run on
      options: --privileged # for the clean root's mounts
    steps:
      - uses: actions/checkout@v5
      - run: packaging/build
      - name: Self-test, in a clean root
        run: packaging/linux/clean-root-test
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: |
            dist/*.deb
            dist/*.tar.zst
          compression-level: 0

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install uv && choco install --yes --no-progress nsis
      - run: packaging/build
      - name: Install
        shell: pwsh
        run: Start-Process -Wait (Get-Item dist/*.exe) /S
      - name: Self-test
        run: |
          app=$(cygpath "$LOCALAPPDATA")/Programs/Kouyi
          packaging/self-test "$app/kouyi.exe" "$app/kouyi-window.exe"
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: dist/*.exe
          compression-level: 0

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: packaging/build
      - name: Install
        run: |
          hdiutil attach dist/*.dmg
          ditto /Volumes/Kouyi/Kouyi.app /Applications/Kouyi.app
      - name: Self-test
        run: packaging/self-test /Applications/Kouyi.app/Contents/MacOS/kouyi
      - uses: actions/upload-artifact@v5
        with:
          name: macos
          path: dist/*.dmg
          compression-level: 0

  wheels:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.system }}
    env:
      MACOSX_DEPLOYMENT_TARGET: "14.0"
      ARCHFLAGS: -arch arm64
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip wheel --no-deps --wheel-dir dist .
      - run: packaging/checks/python-package "$PWD"/dist/*.whl
      - uses: actions/upload-artifact@v5
        with:
          name: wheel-${{ matrix.system }}-${{ matrix.python }}
          path: dist/*.whl
          compression-level: 0

  draft:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: sha256sum kouyi* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" kouyi* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
