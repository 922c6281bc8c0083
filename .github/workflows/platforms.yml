name: Platforms

# Starts the exported game where `cargo xtask try` cannot, and waits for Linux's result.
on:
  push:
    tags: ["v*"]
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.96.0
  FLAGS: --autoplay --seed 1 --rounds 1

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    outputs:
      result: ${{ steps.play.outputs.result }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - id: play
        run: |
          read -ra flags <<< "$FLAGS"
          result=$(cargo xtask run --debug -- --headless "${flags[@]}" | grep '^result: ')
          echo "result=$result" >> "$GITHUB_OUTPUT"

  desktop:
    name: ${{ matrix.platform }}
    needs: linux
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      RESULT: ${{ needs.linux.outputs.result }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - platform: windows
            runner: windows-2025
            targets: x86_64-pc-windows-msvc
            game: dist/windows/baize.exe
          - platform: macos
            runner: macos-15
            targets: aarch64-apple-darwin,x86_64-apple-darwin
            game: dist/macos/Baize.app/Contents/MacOS/Baize
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.targets }}
      - run: cargo xtask templates
      - run: cargo xtask export ${{ matrix.platform }}
      - run: |
          read -ra flags <<< "$FLAGS"
          .github/await-result.sh ${{ matrix.game }} --headless -- "${flags[@]}"

  android:
    needs: linux
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      RESULT: ${{ needs.linux.outputs.result }}
      GODOT_ANDROID_KEYSTORE_RELEASE_PATH: ${{ github.workspace }}/emulator.keystore
      GODOT_ANDROID_KEYSTORE_RELEASE_USER: emulator
      GODOT_ANDROID_KEYSTORE_RELEASE_PASSWORD: emulator
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target x86_64-linux-android
      - name: Install the NDK, make a throwaway key, and let the emulator use KVM
        run: |
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" 'ndk;28.1.13356709' 'build-tools;35.0.1'
          keytool -genkeypair -keystore emulator.keystore -alias emulator -storepass emulator \
            -keyalg RSA -dname CN=emulator
          sudo chmod 666 /dev/kvm
      - name: Export for the emulator, with the flags built in
        run: |
          sed -i -e 's|arm64-v8a=true|arm64-v8a=false|' \
            -e "s|^architectures/x86_64=false|architectures/x86_64=true\ncommand_line/extra_args=\"-- $FLAGS\"|" \
            export_presets.cfg
          cargo xtask templates
          cargo xtask export android
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          script: |
            adb install dist/android/baize.apk
            adb logcat -c
            adb shell monkey -p org.baize.games -c android.intent.category.LAUNCHER 1
            .github/await-result.sh adb logcat -s godot

  ios:
    needs: linux
    runs-on: macos-15
    timeout-minutes: 60
    env:
      RESULT: ${{ needs.linux.outputs.result }}
      IPHONEOS_DEPLOYMENT_TARGET: "14.0"
    steps:
      - uses: actions/checkout@v5
      - run: >-
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          --target aarch64-apple-ios,aarch64-apple-ios-sim
      - name: Export an Xcode project, which needs a team's ID even though nothing is signed
        run: |
          sed -i '' 's|app_store_team_id=""|app_store_team_id="SIMULATOR0"|' export_presets.cfg
          cargo xtask templates
          cargo xtask export ios
      - name: Put a library for the simulator in place of the one for phones
        run: |
          cargo rustc -p baize-extension --release --no-default-features --features siege \
            --target aarch64-apple-ios-sim -- \
            -Clink-arg=-Wl,-install_name,@rpath/libbaize.ios.framework/libbaize.ios
          framework=$(find dist/ios -type d -name libbaize.ios.framework)
          cp target/aarch64-apple-ios-sim/release/libbaize_extension.dylib "$framework/libbaize.ios"
          plutil -replace CFBundleSupportedPlatforms -json '["iPhoneSimulator"]' "$framework/Info.plist"
      - run: >-
          xcodebuild -project dist/ios/Baize.xcodeproj -scheme Baize -configuration Release
          -sdk iphonesimulator -arch arm64 -derivedDataPath target/xcode
          CODE_SIGN_STYLE=Manual CODE_SIGN_IDENTITY=- DEVELOPMENT_TEAM= build
      - name: Play
        run: |
          read -ra flags <<< "$FLAGS"
          phone=$(xcrun simctl list devices available --json |
            jq -r '[.devices[][] | select(.name | startswith("iPhone"))][0].udid')
          xcrun simctl bootstatus "$phone" -b
          xcrun simctl install "$phone" target/xcode/Build/Products/Release-iphonesimulator/Baize.app
          (sleep 5 && xcrun simctl launch "$phone" org.baize.games -- "${flags[@]}") &
          .github/await-result.sh xcrun simctl spawn "$phone" log stream --level info \
            --predicate 'process == "Baize"'
