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

// A Change is what differs between a commit and the working tree.
type Change struct {
	// Root is the top of the checkout.
	Root string
	// Files are absolute paths, and include deleted files and those in submodules.
	Files []string
}

// ChangeSince compares the working tree, committed or not, with where its branch left ref.
func ChangeSince(ctx context.Context, ref string) (Change, error) {
	root, err := git(ctx, ".", "rev-parse", "--show-toplevel")
	if errors.Is(err, exec.ErrNotFound) {
		return Change{}, errors.New("--changed-since needs git\n  install it, or put it on PATH")
	} else if err != nil {
		return Change{}, fmt.Errorf("--changed-since needs a Git checkout: %w\n  run Clew inside one", err)
	}
	commit, err := git(ctx, root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return Change{}, fmt.Errorf("--changed-since: Git knows no commit %q\n  name a branch, a tag or a commit, such as origin/main; a shallow clone may have to fetch it", ref)
	}
	base, err := git(ctx, root, "merge-base", commit, "HEAD")
	if err != nil {
		return Change{}, fmt.Errorf("--changed-since: %s and HEAD have no common commit\n  in a shallow clone, run: git fetch --unshallow", ref)
	}
	files, err := changedFiles(ctx, root, base)
	if err != nil {
		return Change{}, fmt.Errorf("--changed-since: %w", err)
	}
	return Change{filepath.Clean(root), files}, nil
}

// changedFiles lists the files of one repository that differ from a commit. If it lacks that commit, as a new or shallow
// submodule may, all its files count.
func changedFiles(ctx context.Context, root, commit string) ([]string, error) {
	listing := []string{"ls-files", "-z"}
	if _, err := git(ctx, root, "cat-file", "-e", commit+"^{commit}"); err == nil {
		listing = []string{"diff", "--name-only", "--no-renames", "--ignore-submodules=none", "-z", commit, "--"}
	}
	changed, err := git(ctx, root, listing...)
	if err != nil {
		return nil, err
	}
	added, err := git(ctx, root, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return nil, err
	}
	var files []string
	for name := range strings.FieldsFuncSeq(changed+added, func(r rune) bool { return r == 0 }) {
		file := filepath.Join(root, name)
		if _, err := os.Lstat(filepath.Join(file, ".git")); err != nil {
			files = append(files, file)
			continue
		}
		recorded, _ := git(ctx, root, "rev-parse", "--verify", "--quiet", commit+":"+name) // A new submodule has none.
		inner, err := changedFiles(ctx, file, recorded)
		if err != nil {
			return nil, err
		}
		files = append(files, inner...)
	}
	return files, nil
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	output, err := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return strings.TrimSuffix(string(output), "\n"), err
}

// CheckoutAbove lists dir and its parents, as far as the top of its Git checkout. A file beyond that is someone else's.
func CheckoutAbove(dir string) []string {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
		return []string{dir}
	}
	return append([]string{dir}, CheckoutAbove(filepath.Dir(dir))...)
}
