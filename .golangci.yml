version: "2"

run:
  tests: true
  # A second run waits for the first instead of failing.
  allow-serial-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # A deferred clean-up has nobody to report to. Check Close explicitly after a write.
      - linters: [errcheck]
        source: '^\s*defer .*\b(Close|Remove|RemoveAll)\('
      # Tables of intrinsics and implementations of an interface share one signature, and the names document it.
      - linters: [revive]
        text: '^unused-parameter'
      # De Morgan's law makes !(a && b) no clearer, and on floating point it changes the meaning for NaN.
      - linters: [staticcheck]
        text: '^QF1001'

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
