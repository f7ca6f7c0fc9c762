# Comments on each pull request to a Maven project with what it changes in behaviour. Copy it to .github/workflows.
# The repository variable CLEW_ARCHIVE is the address of your copy of clew-VERSION-linux-amd64-z3.tar.gz.
name: Compare behaviour
on: pull_request

concurrency:
  group: clew-diff-${{ github.event.number }}
  cancel-in-progress: true

jobs:
  # This job runs the pull request's build, so it has no token that can write.
  compare:
    runs-on: ubuntu-latest
    permissions: {contents: read}
    env:
      CLEW_ARCHIVE: ${{ vars.CLEW_ARCHIVE }}
    steps:
      # HEAD is the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v4
        with: {fetch-depth: 2, persist-credentials: false}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 21, cache: maven}
      - run: curl -fsSL "$CLEW_ARCHIVE" | tar -xz --strip-components=1 -C "$RUNNER_TEMP"
      - run: mvn --batch-mode compile
      # A difference, exit code 10, is for the reviewer to judge. To fail on one, drop the test.
      - run: '"$RUNNER_TEMP/clew" diff HEAD^ --total-budget 300 --markdown "$RUNNER_TEMP/clew.md" || test $? = 10'
      - if: ${{ !cancelled() }}
        run: cat "$RUNNER_TEMP/clew.md" >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: {name: clew-diff, path: '${{ runner.temp }}/clew.md'}

  # A pull request from a fork may not comment. It has the summary on the page of its run.
  comment:
    needs: compare
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-latest
    permissions: {pull-requests: write}
    env:
      GH_TOKEN: ${{ github.token }}
      ISSUES: repos/${{ github.repository }}/issues
      NUMBER: ${{ github.event.number }}
    steps:
      - uses: actions/download-artifact@v4
        with: {name: clew-diff}
      - name: Write the comment, or update the earlier one
        run: |
          id=$(gh api --paginate "$ISSUES/$NUMBER/comments" \
            --jq '.[] | select(.user.type == "Bot" and (.body | startswith("<!-- clew diff -->"))) | .id' | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$ISSUES/comments/$id" --field body=@clew.md
          else
            gh api --silent "$ISSUES/$NUMBER/comments" --field body=@clew.md
          fi
