name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: 1.96.0

jobs:
  test:
    runs-on: ubuntu-24.04
    # Its glibc is the oldest that the Linux library supports.
    container: ubuntu:22.04
    timeout-minutes: 60
    steps:
      - name: Install Rust. As root, xtask installs the rest.
        run: |
          apt-get update
          apt-get install -y --no-install-recommends build-essential ca-certificates curl git \
            libfontconfig1
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal \
            --default-toolchain "$RUSTUP_TOOLCHAIN" --component clippy,rustfmt
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/baize
            ~/.local/share/godot/export_templates/*/linux_release.x86_64
            target
          key: test-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'rust/xtask/src/godot/**') }}
      - run: cargo xtask test
      - run: cargo xtask test --only release
      - run: cargo xtask test --only crates
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: screenshots
          path: target/screenshots
          if-no-files-found: ignore

  cross:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
      - uses: mamba-org/setup-micromamba@v3
      - run: cargo xtask cross
