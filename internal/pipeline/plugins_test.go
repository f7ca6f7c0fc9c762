package pipeline

import (
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"clew/internal/explore/plugin"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/report"
)

// BenchmarkPlugin explores 2^17 paths that cost next to nothing, which is the worst case for a plugin.
// The time is the class's, with the start of the plugins' JVM.
func BenchmarkPlugin(b *testing.B) {
	jdk, dir, log := javatest.Default(b), b.TempDir(), slog.New(slog.DiscardHandler)
	b.Setenv("JAVA_HOME", jdk.Home)
	api, _, err := plugin.API(b.Context(), classpath.JDK{Home: jdk.Home, Version: jdk.Version}, log)
	apiJar, jar := filepath.Join(dir, "api.jar"), filepath.Join(dir, "lab.jar")
	if err == nil {
		err = os.WriteFile(apiJar, api, 0o666)
	}
	if err != nil {
		b.Fatal(err)
	}
	sources := filepath.Join(javatest.Root(), "testdata", "plugins")
	plugins, subjects := jdk.CompileDir(b, filepath.Join(sources, "lab"), "-cp", apiJar), jdk.CompileDir(b, filepath.Join(sources, "forks"))
	if out, err := exec.Command(jdk.Tool("jar"), "--create", "--file", jar, "-C", plugins, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}

	for _, name := range []string{"BFS", "lab.Bfs", "DFS", "lab.Dfs"} {
		b.Run(name, func(b *testing.B) {
			var paths int64
			var took time.Duration
			opts := Options{
				Classpath: subjects, Targets: []string{"forks.Forks"}, Method: "many", Output: dir, JUnit: 5, Minimize: true,
				Strategy: name, Workers: 1, MaxMemory: 2 << 30, Log: log,
				SearchOptions: SearchOptions{Plugins: []string{jar}},
				Report:        func(c report.Class) { paths, took = paths+c.Paths, took+c.Time },
			}
			for b.Loop() {
				if err := Run(b.Context(), opts); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(paths)/took.Seconds(), "paths/s")
		})
	}
}
