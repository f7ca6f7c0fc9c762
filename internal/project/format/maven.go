package format

import (
	"context"
	"embed"
	"encoding/xml"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/jvm"
	"clew/internal/project"
	"clew/internal/project/buildtool"
)

//go:embed java/*.java
var mavenSources embed.FS

// components registers the extension with Maven's container.
const components = `<component-set><components><component>
  <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
  <role-hint>clew-format</role-hint>
  <implementation>clew.maven.Confine</implementation>
  <requirements><requirement>
    <role>org.codehaus.plexus.PlexusContainer</role>
    <field-name>container</field-name>
  </requirement></requirements>
</component></components></component-set>
`

// A request tells the extension (java/Confine.java) what to run.
type request struct {
	Module string   `xml:"module"`
	Files  []string `xml:"file"`
	Steps  []step   `xml:"step"`
}

type step struct {
	Plugin     string    `xml:"plugin,attr"`
	Goal       string    `xml:"goal,attr"`
	Sets       string    `xml:"sets,attr,omitempty"`
	Parameters []element `xml:",any"`
}

// An element is a parameter as a POM has it: a text, or a list.
type element struct {
	XMLName xml.Name
	Text    string   `xml:",chardata"`
	Items   []string `xml:"item"`
}

// A parameter selects some files, which lie below dir, in the form that a plugin takes.
type parameter func(dir string, files []string) element

func directoryList(dir string, _ []string) element { return element{Items: []string{dir}} }

func relativePaths(dir string, files []string) (e element) {
	for _, file := range files {
		e.Items = append(e.Items, strings.TrimPrefix(file, dir+string(filepath.Separator)))
	}
	return e
}

func pathPattern(_ string, files []string) element { return pattern(files) }

func namePattern(_ string, files []string) element {
	var names []string
	for _, file := range files {
		names = append(names, filepath.Base(file))
	}
	return pattern(names)
}

// pattern returns a Java regular expression for just those texts. It has no comma, at which Spotless would split it.
func pattern(texts []string) element {
	var choices []string
	for _, text := range texts {
		choices = append(choices, strings.ReplaceAll(regexp.QuoteMeta(text), ",", `\x2c`))
	}
	return element{Text: strings.Join(choices, "|")}
}

func (s Style) runMaven(ctx context.Context, formatters []mavenFormatter, files []string) error {
	scratch, err := jvm.ScratchDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	jar, err := jvm.Program{
		Name: "format-extension", Sources: mavenSources, Key: []byte(components), Flags: []string{"--release", "8", "-nowarn"},
		Libraries: func() (string, error) { return buildtool.MavenLibraries(ctx, s.Module.Dir, s.Log) },
		Pack: func(classes fs.FS) (map[string][]byte, error) {
			files, err := jvm.ReadFiles(classes)
			files["META-INF/plexus/components.xml"] = []byte(components)
			return files, err
		},
	}.Jar(ctx, s.JDK, scratch, s.Log)
	if err != nil {
		return err
	}
	text, err := xml.Marshal(s.newRequest(formatters, files))
	if err != nil {
		return err
	}
	extension, requestFile := filepath.Join(scratch, "extension.jar"), filepath.Join(scratch, "request.xml")
	if err := errors.Join(project.WriteFile(extension, jar), project.WriteFile(requestFile, text)); err != nil {
		return err
	}
	output, isDone := s.Resident.format(ctx, s.Module, jar, requestFile)
	if !isDone {
		output, err = s.runBuild(ctx, mavenArgs(extension, requestFile)...)
	}
	if err != nil {
		return err
	}
	return loggedFailure(formatters, output)
}

// mavenArgs has Maven carry out the request in a file. With "-", it does so for each file that its standard input names.
func mavenArgs(extension, request string) []string {
	// There is no such phase. The extension replaces it, so no formatter can run unconfined if Maven does not load that.
	return []string{"--batch-mode", "--quiet", "-Dmaven.ext.class.path=" + extension, "-Dclew.format=" + request, "clew-format"}
}

// loggedFailure finds a failure that Maven has passed over. Not every error in the log is one: Eclipse logs some as it shuts down.
func loggedFailure(formatters []mavenFormatter, output []byte) error {
	for _, f := range formatters {
		if f.failure != nil && f.failure.Match(output) {
			return errors.New(quote(output))
		}
	}
	return nil
}

func (s Style) newRequest(formatters []mavenFormatter, files []string) request {
	r, dir := request{Module: s.Module.Dir, Files: files}, project.RealPath(s.Module.Tests)
	for _, f := range formatters {
		next := step{Plugin: f.plugin, Goal: f.goal, Sets: f.sets}
		for _, name := range slices.Sorted(maps.Keys(f.confine)) {
			e := f.confine[name](dir, files)
			e.XMLName.Local = name
			next.Parameters = append(next.Parameters, e)
		}
		r.Steps = append(r.Steps, next)
	}
	return r
}
