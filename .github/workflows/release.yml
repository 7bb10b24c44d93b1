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
  deb:
    # The oldest base, so that the package also runs on newer ones.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: deb
          path: target/package/*.deb
          if-no-files-found: error

  dmg:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: cargo test --locked -p mcpa-engine
      - name: Build the command line for both processors
        run: |
          mkdir -p target/sidecar
          for triple in aarch64-apple-darwin x86_64-apple-darwin; do
            cargo build --release --locked -p mcpa --target "$triple"
            cp "target/$triple/release/mcpa" "target/sidecar/mcpa-$triple"
          done
          lipo -create target/sidecar/mcpa-* -output target/sidecar/mcpa-universal-apple-darwin
      - run: npx --yes @tauri-apps/cli@2 build --target universal-apple-darwin --bundles dmg --config packaging/with-cli.conf.json
      - uses: actions/upload-artifact@v4
        with:
          name: dmg
          path: target/universal-apple-darwin/release/bundle/dmg/*.dmg
          if-no-files-found: error

  msi:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo test --locked -p mcpa-engine
      - name: Build the command line
        run: |
          cargo build --release --locked -p mcpa
          mkdir -p target/sidecar
          cp target/release/mcpa.exe target/sidecar/mcpa-x86_64-pc-windows-msvc.exe
      - run: npx --yes @tauri-apps/cli@2 build --bundles msi --config packaging/with-cli.conf.json
      - uses: actions/upload-artifact@v4
        with:
          name: msi
          path: target/release/bundle/msi/*.msi
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [deb, dmg, msi]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: installers
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" installers/* --draft --repo "$GITHUB_REPOSITORY" --title "MCPA Simulator $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
