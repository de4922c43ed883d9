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
      - uses: actions/checkout@v4
      - run: bash .ci/run
