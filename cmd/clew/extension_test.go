package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"clew/internal/java/javatest"
	"clew/internal/project"
)

func buildPlugin(ts *testscript.TestScript, args []string) {
	ts.Check(ts.Exec("clew", "plugin-api", "api"))
	// Under a name that follows from its content, the API lets the compiler's cache serve every script.
	api := []byte(ts.ReadFile("api/clew-api.jar"))
	stable := filepath.Join(javatest.Root(), "build", "plugin-api", fmt.Sprintf("%.8x.jar", sha256.Sum256(api)))
	ts.Check(project.WriteFile(stable, api))

	classes := args[1] + ".classes"
	compile(ts, []string{args[0], classes, "-cp", stable})
	ts.Check(ts.Exec(currentJDK(ts).Tool("jar"), "--create", "--file", args[1], "-C", classes, "."))
}

// goBuild takes the steps of docs/extensions.md. Clew's checksums stand in for the network.
func goBuild(ts *testscript.TestScript, args []string) {
	module := ts.MkAbs(args[1] + ".module")
	ts.Check(os.CopyFS(module, os.DirFS(ts.MkAbs(args[0]))))
	ts.Check(os.WriteFile(filepath.Join(module, "go.sum"), []byte(ts.ReadFile(filepath.Join(javatest.Root(), "go.sum"))), 0o666))
	for _, step := range [][]string{
		{"mod", "init", "example.org/research"},
		{"mod", "edit", "-require", "clew@v0.0.0", "-replace", "clew=" + javatest.Root()},
		// Under -trimpath, only a workspace lets Go reuse the packages that it has compiled for these tests.
		{"work", "init", ".", javatest.Root()},
		{"build", "-o", ts.MkAbs(args[1])},
	} {
		// Unlike the script's environment, the test's own has Go's caches.
		cmd := exec.Command("go", step...)
		cmd.Dir = module
		if out, err := cmd.CombinedOutput(); err != nil {
			ts.Fatalf("%s: %v\n%s", cmd, err, out)
		}
	}
}
