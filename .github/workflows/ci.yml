name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: golang:1.26-bookworm # .ci/run installs Debian's packages
    timeout-minutes: 30
    env:
      GOFLAGS: -buildvcs=false # in a container, the checkout belongs to another user
    steps:
      - uses: actions/checkout@v7
      - run: apt-get update && apt-get install -y pipx && pipx install ruff==0.16.9 && pipx install mypy==2.3.0
        env:
          PIPX_BIN_DIR: /usr/local/bin
      - run: bash .ci/run

  # .ci/run tries the NEON kernels only under an emulator.
  arm64:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: BATCH_SWEEPS=1 go test ./...
      - run: go run ./cmd/batch check --kernel neon --verify inputs

  # .ci/run tries Windows only under Wine, and macOS not at all.
  portable:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go test -count=1 -v ./cmd/batch/portable
