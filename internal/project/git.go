package project

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/platform/spelling"
)

// A Change is what differs between a commit and the working tree.
type Change struct {
	// Root is the top of the checkout.
	Root, Commit string
	// Files are absolute paths, and include deleted files and those in submodules.
	Files []string
}

// sinceFork follows a revision, as for git diff, to name the commit at which HEAD's branch left it.
const sinceFork = "..."

// ChangeSince compares the working tree, committed or not, with where its branch left ref.
func ChangeSince(ctx context.Context, ref string) (Change, error) {
	change, err := ChangeFrom(ctx, strings.TrimSuffix(ref, sinceFork)+sinceFork)
	if err != nil {
		err = fmt.Errorf("--changed-since: %w", err)
	}
	return change, err
}

// ChangeFrom compares the working tree, committed or not, with a revision. It writes nothing to the repository.
func ChangeFrom(ctx context.Context, revision string) (Change, error) {
	root, err := git(ctx, ".", "rev-parse", "--show-toplevel")
	if errors.Is(err, exec.ErrNotFound) {
		return Change{}, errors.New("a revision needs git\n  install it, or put it on PATH")
	} else if err != nil {
		return Change{}, fmt.Errorf("a revision needs a Git checkout: %w\n  run Clew inside one", err)
	}
	ref, atFork := strings.CutSuffix(revision, sinceFork)
	commit, err := git(ctx, root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil || strings.HasPrefix(commit, "^") {
		return Change{}, unknownCommit(ctx, root, ref)
	}
	if atFork {
		commit, err = git(ctx, root, "merge-base", commit, "HEAD")
		if err != nil {
			return Change{}, fmt.Errorf("%s and HEAD have no common commit\n  in a shallow clone, %s", ref, unshallow)
		}
	}
	files, err := changedFiles(ctx, root, commit)
	return Change{filepath.Clean(root), commit, files}, err
}

const unshallow = "run: git fetch --unshallow; in GitHub Actions, give actions/checkout fetch-depth: 0"

// Revisions returns the names of the branches and the tags of the repository in the working directory, if there is one.
func Revisions(ctx context.Context) []string {
	refs, err := git(ctx, ".", "for-each-ref", "--format=%(refname:short)")
	if err != nil {
		return nil
	}
	return append(strings.Fields(refs), "HEAD")
}

func unknownCommit(ctx context.Context, root, ref string) error {
	if strings.Contains(ref, "..") {
		return fmt.Errorf("%q is a range, but the new version is always the working tree\n  name one revision, such as origin/main, or origin/main... for where this branch left it", ref)
	}
	remedy := cmp.Or(spelling.DidYouMean(spelling.Nearest(ref, Revisions(ctx))), "\n  name a branch, a tag or a commit, such as HEAD or origin/main")
	if shallow, _ := git(ctx, root, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		remedy = " in this shallow clone\n  fetch it; for the whole history, " + unshallow
	}
	return fmt.Errorf("Git knows no commit %q%s", ref, remedy) //nolint:staticcheck // Git is a name.
}

// IsAncestor reports whether the change's commit is in the history of HEAD, or may be, for all that Git can tell.
func (c Change) IsAncestor(ctx context.Context) bool {
	fork, err := git(ctx, c.Root, "merge-base", c.Commit, "HEAD")
	return err != nil || fork == c.Commit
}

var lineCounts = regexp.MustCompile(`^[-\d]+\t[-\d]+\t`)

// changedFiles lists the files of one repository that differ from a commit. If it lacks that commit, as a new or shallow
// submodule may, all its files count.
func changedFiles(ctx context.Context, root, commit string) ([]string, error) {
	listing := []string{"ls-files", "-z"}
	if _, err := git(ctx, root, "cat-file", "-e", commit+"^{commit}"); err == nil {
		// Unlike git diff, this does not refresh the index. To count lines it reads the files, and so leaves out those that were only touched.
		listing = []string{"diff-index", "--numstat", "--no-renames", "--ignore-submodules=none", "-z", commit, "--"}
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
		name = lineCounts.ReplaceAllString(name, "")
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
	return outputOf(gitCommand(ctx, dir, args...))
}

// repositoryVariable matches what Git sets for a hook. It would turn a command for a submodule or a copy on the user's own repository.
var repositoryVariable = regexp.MustCompile(`^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|PREFIX)=`)

func gitCommand(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...)
	cmd.Env = append(WithoutRepository(os.Environ()), "GIT_OPTIONAL_LOCKS=0")
	return cmd
}

// WithoutRepository takes out of an environment what ties Git to one repository.
func WithoutRepository(env []string) []string {
	return slices.DeleteFunc(env, repositoryVariable.MatchString)
}

func outputOf(cmd *exec.Cmd) (string, error) {
	output, err := cmd.Output()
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
