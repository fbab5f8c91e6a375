name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: 0

jobs:
  ci:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Test on Ubuntu, os: ubuntu-24.04 }
          - { name: Build for macOS, os: macos-15 }
          - { name: Build for Windows, os: windows-2025 }
    steps:
      # Prompts and shell scripts are compiled into the programs as they are checked out.
      - name: Keep line endings
        run: git config --global core.autocrlf false

      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Free disk space
        if: runner.os == 'Linux'
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet /usr/local/.ghcup /opt/hostedtoolcache/CodeQL

      # The package's AppArmor profile covers only the installed programs.
      - name: Allow user namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
          cache-dependency-path: |
            ui/package-lock.json
            tests/peers/package-lock.json

      # The runner's own Rust moves on, and each release brings new lints.
      - name: Install Rust
        id: rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --no-self-update --profile minimal --component clippy,rustfmt
          rustup default "$version"
          echo "version=$version" >>"$GITHUB_OUTPUT"

      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry/cache
            ~/.cargo/registry/index
            target/*/.fingerprint
            target/*/build
            target/*/deps
          key: cargo-${{ matrix.os }}-${{ steps.rust.outputs.version }}-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}

      - name: Lint and test
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Build both programs
        if: runner.os != 'Linux'
        run: |
          cargo build --release --locked
          target/release/treadle --version
          target/release/treadle-desktop --version

      - name: Build and install the package
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y "$(scripts/package)"
          treadle --version
          treadle-desktop --version
