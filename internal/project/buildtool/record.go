package buildtool

import (
	"context"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classpath"
	"clew/internal/project"
)

// A Record is what a tool has said of a project that it compiled. It can be stored, and read for any copy of the project.
type Record struct {
	Tool string `json:"tool"`
	// Top is the checkout's. It starts Root, Dir and the paths in the description.
	Top         string `json:"top"`
	Root        string `json:"root"`
	Dir         string `json:"dir"`
	Description string `json:"description"`
}

// testSetting matches the lines with the properties and the variables of tests. A comparison sets none, so they are not stored.
var testSetting = regexp.MustCompile(`(?m)^(jvm\t-D|variable\t|withheld\t).*`)

// Compile has the build that dir is in compile its main classes and describe itself, in one run of its tool. It is for a copy
// that Clew has made of a checkout, whose top is given.
func Compile(ctx context.Context, top, dir string, args []string, jdk classpath.JDK, log *slog.Logger) (Record, error) {
	b, err := Find(dir)
	if err != nil {
		return Record{}, err
	}
	b.compiles = true
	b, err = b.withModules(ctx, args, jdk, log)
	if err != nil {
		return Record{}, err
	}
	// A comparison that left a module out could miss what it is there to find.
	if i := slices.IndexFunc(b.Modules, func(m Module) bool { return m.unresolved != "" }); i >= 0 {
		return Record{}, b.unresolved(b.Modules[i])
	}
	var description strings.Builder
	for _, text := range b.description {
		description.WriteString(testSetting.ReplaceAllString(string(text), "") + "\n")
	}
	return Record{b.Name, top, b.Root, b.Dir, description.String()}, nil
}

// At returns the build of a copy of the recorded project. Its tool is not to be run again.
func (r Record) At(top string, jdk classpath.JDK) *Build {
	move := strings.NewReplacer(r.Top, top).Replace
	b := &Build{Tool: maven, Root: move(r.Root), Dir: move(r.Dir), compiles: true, description: map[string][]byte{"": []byte(move(r.Description))}}
	if r.Tool == gradle.Name {
		b.Tool = gradle
	}
	b.readDescription(query{Build: b, jdk: jdk, log: slog.New(slog.DiscardHandler)})
	for i := range b.Modules {
		b.Modules[i].RunBuild, b.Modules[i].BuildCommand = nil, nil
	}
	return b
}

// OpenClasses opens the classes of all the modules, without their dependencies.
func (b *Build) OpenClasses(jdk classpath.JDK) (*classpath.Path, error) {
	var classes []string
	for _, m := range b.Modules {
		classes = append(classes, m.Classes...)
		if m.JDK.Version > jdk.Version {
			jdk = m.JDK
		}
	}
	return classpath.Open(jdk, project.JoinPath(classes...))
}

// IsOutput reports whether a directory is one that Maven, Gradle or Clew has made, going by its name and its content.
func IsOutput(dir string) bool {
	switch filepath.Base(dir) {
	case "target":
		return hasAny(filepath.Dir(dir), maven.files...)
	case "build":
		return hasAny(dir, filepath.Join("classes", "java"), filepath.Join("classes", "kotlin"), filepath.Join("reports", "problems"))
	case ".gradle", ".kotlin", ".clew":
		return true
	}
	return false
}
