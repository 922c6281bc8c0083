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
    # Its glibc is the oldest that the Linux library supports.
    runs-on: ubuntu-22.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust and a virtual display
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
          sudo apt-get update
          sudo apt-get install --no-install-recommends xvfb xauth libgl1 libgl1-mesa-dri libegl1 \
            libgles2 mesa-vulkan-drivers libxcursor1 libxi6 libxinerama1 libxrandr2 libxkbcommon0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/baize
            ~/.local/share/godot/export_templates/*/linux_release.x86_64
            target
          key: test-${{ env.RUSTUP_TOOLCHAIN }}-${{ hashFiles('Cargo.lock', 'rust/xtask/src/godot/**') }}
      - run: cargo xtask test
      - run: cargo xtask test --only release
      - run: cargo xtask test --only crates
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots
          path: target/screenshots
          if-no-files-found: ignore

  cross:
    runs-on: ubuntu-22.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust's source and MinGW
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
          sudo apt-get update
          sudo apt-get install --no-install-recommends gcc-mingw-w64-x86-64
      - run: cargo xtask cross
