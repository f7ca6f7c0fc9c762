version: "2"

run:
  tests: true
  # A second run waits for the first instead of failing.
  allow-serial-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    # Each folder of internal/ may import only itself and the folders before it, in the order of docs/architecture.md.
    depguard:
      rules:
        public-api:
          files: ['**/search/*.go', '!$test']
          deny: [{pkg: clew/internal, desc: the public API stands alone}]
        platform:
          files: ['**/internal/platform/**', '!$test']
          list-mode: lax
          deny: &later [{pkg: clew/internal, desc: 'it comes later in the order of docs/architecture.md'}]
          allow: [clew/internal/platform]
        testcase:
          files: ['**/internal/testcase/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase]
        java:
          files: ['**/internal/java/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java]
        logic:
          files: ['**/internal/logic/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic]
        jvm:
          files: ['**/internal/jvm/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm]
        project:
          files: ['**/internal/project/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project]
        vm:
          files: ['**/internal/vm/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project, clew/internal/vm]
        input:
          files: ['**/internal/input/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project, clew/internal/vm, clew/internal/input]
        explore:
          files: ['**/internal/explore/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project, clew/internal/vm, clew/internal/input, clew/internal/explore]
        suite:
          files: ['**/internal/suite/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project, clew/internal/vm, clew/internal/input, clew/internal/explore, clew/internal/suite]
        verify:
          files: ['**/internal/verify/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project, clew/internal/vm, clew/internal/input, clew/internal/explore, clew/internal/suite, clew/internal/verify]
        dse:
          files: ['**/internal/dse/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project, clew/internal/vm, clew/internal/input, clew/internal/explore, clew/internal/suite, clew/internal/verify, clew/internal/dse]
        report:
          files: ['**/internal/report/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project, clew/internal/vm, clew/internal/input, clew/internal/explore, clew/internal/suite, clew/internal/verify, clew/internal/dse, clew/internal/report]
        pipeline:
          files: ['**/internal/pipeline/**', '!$test']
          list-mode: lax
          deny: *later
          allow: [clew/internal/platform, clew/internal/testcase, clew/internal/java, clew/internal/logic, clew/internal/jvm, clew/internal/project, clew/internal/vm, clew/internal/input, clew/internal/explore, clew/internal/suite, clew/internal/verify, clew/internal/dse, clew/internal/report, clew/internal/pipeline]
    exhaustive:
      # A switch over a kind names every member, even if it has a default, so that a new kind shows each place to extend.
      # Opcodes, sorts and tokens are fixed by Java, SMT-LIB or a library, and most switches want only a few of them.
      ignore-enum-types: '^clew/internal/(java/classfile|java/ir|logic/term|logic/smt|input/program)\.(Op|Opcode|ConstantKind|Sort|Kind|relation)$|^go/token\.|/unstable\.Kind$'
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
