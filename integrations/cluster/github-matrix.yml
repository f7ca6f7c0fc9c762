# Four shards of a Maven project, then one job that merges them.
# The repository variable CLEW_ARCHIVE is the address of your copy of clew-VERSION-linux-amd64-z3.tar.gz.
name: Generate tests
on: workflow_dispatch

env:
  CLEW_ARCHIVE: ${{ vars.CLEW_ARCHIVE }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 21, cache: maven}
      - run: curl -fsSL "$CLEW_ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP"
      - run: mvn --batch-mode compile
      - run: '"$RUNNER_TEMP/clew" generate --shard ${{ matrix.shard }}/4 --total-budget 600'
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: .clew/shard-*.json
          include-hidden-files: true

  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, path: shards}
      - run: curl -fsSL "$CLEW_ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP"
      - run: '"$RUNNER_TEMP/clew" merge --report report shards'
      - uses: actions/upload-artifact@v4
        with:
          name: tests
          path: |
            **/src/test/java
            report
