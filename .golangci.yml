version: "2"
linters:
  enable: [copyloopvar, errorlint, gocritic, intrange, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      # Closing what was only read can lose nothing. Written files are closed by disk.File.Commit.
      exclude-functions:
        - (*os.File).Close
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (*io.PipeReader).Close
        - (*io.PipeWriter).Close
        - (github.com/batch/batch/pipeline/internal/raw.File).Close
    staticcheck:
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
        - github.com/mmcloughlin/avo/reg
  exclusions:
    rules:
      - path: kernel/generate/ # avo is written with dot imports, so that it reads as assembly
        text: dot-imports
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/batch/batch]
