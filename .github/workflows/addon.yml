name: Addon

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.96.0
  EMSCRIPTEN: 4.0.20

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }} on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # Ubuntu 22.04 has glibc 2.35, and a library needs no newer one than it was built with.
          - platform: linux
            runner: ubuntu-24.04
            container: ubuntu:22.04
            rust: --target x86_64-unknown-linux-gnu
          - platform: linux
            runner: ubuntu-24.04-arm
            container: ubuntu:22.04
            rust: --target aarch64-unknown-linux-gnu
          - platform: windows
            runner: windows-2025
            rust: --target x86_64-pc-windows-msvc
          - platform: windows
            runner: windows-11-arm
            rust: --target aarch64-pc-windows-msvc
          - platform: macos
            runner: macos-15
            rust: --target aarch64-apple-darwin,x86_64-apple-darwin
          - platform: ios
            runner: macos-15
            rust: --target aarch64-apple-ios
          - platform: android
            runner: ubuntu-24.04
            rust: --target aarch64-linux-android,armv7-linux-androideabi,x86_64-linux-android
          - platform: web
            runner: ubuntu-24.04
            rust: --component rust-src
    steps:
      - name: Install what a runner has, and a container lacks
        if: matrix.container
        run: |
          apt-get update
          apt-get install -y --no-install-recommends build-essential ca-certificates curl git
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - name: Keep line ends, so that every runner packs the same files
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal ${{ matrix.rust }}
      - name: Install the NDK
        if: matrix.platform == 'android'
        run: |
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" 'ndk;28.1.13356709'
      - name: Install Emscripten
        if: matrix.platform == 'web'
        working-directory: ${{ runner.temp }}
        run: |
          git clone --depth 1 --branch "$EMSCRIPTEN" https://github.com/emscripten-core/emsdk
          emsdk/emsdk install "$EMSCRIPTEN"
          emsdk/emsdk activate "$EMSCRIPTEN"
          echo "$PWD/emsdk/upstream/emscripten" >> "$GITHUB_PATH"
      - run: cargo xtask package ${{ matrix.platform }}
      - run: cargo xtask package --prefixed ${{ matrix.platform }}
      - uses: actions/upload-artifact@v6
        with:
          name: part-${{ matrix.platform }}-${{ matrix.runner }}
          path: dist/baize-addon*.zip
          retention-days: 1

  merge:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v7
        with:
          pattern: part-*
          path: dist/parts
      - run: cargo xtask package --merge dist/parts/*/baize-addon.zip
      - run: cargo xtask package --prefixed --merge dist/parts/*/baize-addon-prefixed.zip
      - uses: actions/upload-artifact@v6
        with:
          name: baize-addon
          path: dist/baize-addon*.zip
      - name: Draft a release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/baize-addon*.zip --draft --generate-notes
