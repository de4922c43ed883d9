name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: To make the last run the baseline first, say why
      new_history:
        description: Forget every earlier run, and start a new history
        type: boolean

permissions:
  actions: read
  contents: read

# Each run builds on the history that the last one left.
concurrency: nightly-${{ github.ref }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go build ./cmd/batch
      - run: ./batch check inputs --verify --repeat 5 --cpu-time --shard ${{ matrix.shard }}/${{ strategy.job-total }} -o shard-${{ matrix.shard }}.csv
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.csv
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }} # a skipped job would count as green
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go build ./cmd/batch
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      # If this fails, the steps below are skipped, so that a new history cannot replace the old one.
      - id: fetch
        run: |
          docs/recipes/nightly.sh fetch nightly.yml kept history
          # A later attempt has fetched a run that nobody had read when the workflow was started.
          if [ -n "$ACCEPT" ] && [ "$GITHUB_RUN_ATTEMPT" != 1 ]; then
            echo "Only the first attempt accepts a run. To accept the latest one, start the workflow anew."
          elif [ -n "$ACCEPT" ]; then
            ./batch history accept kept/runs --note "$ACCEPT"
          fi
        env:
          GH_TOKEN: ${{ github.token }}
          ACCEPT: ${{ inputs.accept }}
          NEW_HISTORY: ${{ inputs.new_history }}
      - run: ./batch merge 'shards/*.csv' --inputs inputs -o results.csv --junit results.xml --history kept/runs --label "run $GITHUB_RUN_NUMBER"
      - run: ./batch history show kept/runs --html report.html --format markdown >>"$GITHUB_STEP_SUMMARY"
        if: ${{ !cancelled() && steps.fetch.outcome == 'success' }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.fetch.outcome == 'success' }}
        with:
          name: history
          path: kept
          include-hidden-files: true # the history's .gitattributes
          overwrite: true
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.fetch.outcome == 'success' }}
        with:
          name: results
          path: |
            results.*
            report.html
          overwrite: true
