name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  actions: read
  contents: read

env:
  BATCH: ./batch
  # If the matrix below lists fewer, the merge fails.
  SHARDS: 4

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go build ./cmd/batch
      - run: docs/recipes/nightly.sh start tonight "$SHARDS" inputs --verify --repeat 5
      - run: docs/recipes/nightly.sh shard tonight ${{ matrix.shard }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: tonight/shards/*.csv
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }} # a skipped job would count as green
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go build ./cmd/batch
      - run: docs/recipes/nightly.sh start tonight "$SHARDS" inputs
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: tonight/shards
      - run: docs/recipes/nightly.sh fetch nightly.yml previous
        env:
          GH_TOKEN: ${{ github.token }}
      - run: docs/recipes/nightly.sh finish tonight previous/results.csv
        if: ${{ !cancelled() }}
      - run: cat tonight/comparison.md >>"$GITHUB_STEP_SUMMARY"
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results
          path: tonight/results.*
          overwrite: true
