package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// ChangedFiles lists the files that differ from where the working directory's branch left ref, committed or not.
// Their paths have slashes, and start at the root of the repository.
func ChangedFiles(ctx context.Context, ref string) ([]string, error) {
	if _, err := git(ctx, "rev-parse", "--show-toplevel"); errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("--changed-since needs git\n  install it, or put it on PATH")
	} else if err != nil {
		return nil, fmt.Errorf("--changed-since needs a Git checkout: %w\n  run Clew inside one", err)
	}
	commit, err := git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("--changed-since: Git knows no commit %q\n  name a branch, a tag or a commit, such as origin/main; a shallow clone may have to fetch it", ref)
	}
	base, err := git(ctx, "merge-base", strings.TrimSpace(commit), "HEAD")
	if err != nil {
		return nil, fmt.Errorf("--changed-since: %s and HEAD have no common commit\n  in a shallow clone, run: git fetch --unshallow", ref)
	}
	changed, err := git(ctx, "diff", "--name-only", "--no-relative", "--no-renames", "--diff-filter=d", "-z", strings.TrimSpace(base), "--")
	if err != nil {
		return nil, fmt.Errorf("--changed-since: %w", err)
	}
	added, err := git(ctx, "ls-files", "--others", "--exclude-standard", "--full-name", "-z", "--", ":/")
	if err != nil {
		return nil, fmt.Errorf("--changed-since: %w", err)
	}
	return strings.FieldsFunc(changed+added, func(r rune) bool { return r == 0 }), nil
}

func git(ctx context.Context, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, "git", args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return string(output), err
}

// CheckoutAbove lists dir and its parents, as far as the top of its Git checkout. A file beyond that is someone else's.
func CheckoutAbove(dir string) []string {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
		return []string{dir}
	}
	return append([]string{dir}, CheckoutAbove(filepath.Dir(dir))...)
}
