package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// CopyCommit writes the files of the change's commit, with those of its submodules, into a new directory.
func (c Change) CopyCommit(ctx context.Context, dir string) error {
	return copyCommit(ctx, c.Root, filepath.Join(c.Root, ".git"), c.Commit, dir)
}

// copyCommit makes dir a repository of its own, since builds ask Git for versions and install hooks. It borrows the objects
// and the tags of the repository, whose working tree is or was at source, and writes nothing there.
func copyCommit(ctx context.Context, source, repository, commit, dir string) error {
	err := os.MkdirAll(dir, 0o700)
	// The first failure skips the later commands.
	run := func(input string, args ...string) (output string) {
		if err == nil {
			cmd := gitCommand(ctx, dir, append([]string{"-c", "core.hooksPath=" + os.DevNull}, args...)...)
			cmd.Env, cmd.Stdin = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(dir, ".git", "index")), strings.NewReader(input)
			output, err = outputOf(cmd)
		}
		return output
	}
	inSource := func(args ...string) string {
		return run("", append([]string{"--git-dir=" + repository, "--work-tree=.", "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"}, args...)...)
	}
	run("", "init", "--quiet", "--template=", "--object-format="+inSource("rev-parse", "--show-object-format"))
	if objects := inSource("rev-parse", "--git-path", "objects"); err == nil {
		err = WriteFile(filepath.Join(dir, ".git", "objects", "info", "alternates"), []byte(objects+"\n"))
	}
	if shallow, missing := os.ReadFile(inSource("rev-parse", "--git-path", "shallow")); missing == nil {
		err = WriteFile(filepath.Join(dir, ".git", "shallow"), shallow)
	}
	if tags := inSource("for-each-ref", "--format=create %(refname) %(objectname)", "refs/tags"); tags != "" {
		run(tags+"\n", "update-ref", "--stdin")
	}
	run("", "update-ref", "--no-deref", "HEAD", commit)
	// The user's repository writes the files, since it has their filters and can fetch what a partial clone lacks.
	inSource("read-tree", "-u", "--reset", "--no-recurse-submodules", commit)

	for entry := range strings.SplitSeq(run("", "ls-files", "--stage", "-z"), "\x00") {
		const submodule = "160000 "
		info, name, _ := strings.Cut(entry, "\t")
		if !strings.HasPrefix(info, submodule) {
			continue
		}
		// One that has since been removed may still have its repository. One that was never fetched stays empty, as in the working tree.
		for _, inner := range []string{filepath.Join(source, name, ".git"), inSource("rev-parse", "--git-path", "modules/"+name)} {
			if _, missing := os.Stat(inner); missing != nil {
				continue
			}
			if err := copyCommit(ctx, filepath.Join(source, name), inner, strings.Fields(info)[1], filepath.Join(dir, name)); err != nil {
				return fmt.Errorf("the submodule %s: %w\n  if it lacks the commit, run git fetch in it", name, err)
			}
			break
		}
	}
	return err
}

// Apply makes a copy of the change's commit one of the working tree, less the files that Git ignores.
func (c Change) Apply(dir string) error {
	root, err := os.OpenRoot(dir) // A link in the copy must not lead a write out of it.
	if err != nil {
		return err
	}
	defer root.Close()
	// All go first, since a directory may have taken the place of a file, or a file that of a directory.
	for _, file := range c.Files {
		_ = root.RemoveAll(c.Relative(file)) // What stays makes the copying fail.
	}
	for _, file := range c.Files {
		if err := copyFile(file, root, c.Relative(file)); err != nil {
			return err
		}
	}
	return nil
}

// Relative returns the path of one of the change's files from the top of the checkout.
func (c Change) Relative(file string) string {
	name, _ := filepath.Rel(c.Root, file) // Both are absolute.
	return name
}

// copyFile copies a regular file or a link, and passes over anything else.
func copyFile(file string, root *os.Root, name string) error {
	info, missing := os.Lstat(file)
	if missing != nil || info.Mode().Type()&^fs.ModeSymlink != 0 {
		return nil
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	if target, err := os.Readlink(file); err == nil {
		_ = root.Remove(name) // The list may have it twice.
		return root.Symlink(target, name)
	}
	from, err := os.Open(file)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
