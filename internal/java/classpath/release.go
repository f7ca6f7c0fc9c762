package classpath

import (
	"archive/zip"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
)

// oldestRelease is the oldest Java that tests are written for. JUnit 5 needs it, and so do lambdas.
const oldestRelease = 8

// A Release is a view of a Path in which the JDK has only the API of an older Java version, as it has
// for javac --release. Tests that are planned on it compile for that version.
type Release struct {
	*Path
	// signatures holds the JDK's own record of that version's classes, by name.
	signatures map[string]*zip.File
	classes    memo[*classfile.Class]
}

// A Classes is a Path or a Release.
type Classes interface {
	Load(name string) (*classfile.Class, error)
	Skim(name string) (*classfile.Class, error)
	InJDK(name string) bool
	Exported(name string) bool
	AccessFrom(class string) *Access
	Names() []string
}

// Release returns the view for a Java version. It is the path itself if the JDK is no newer, or has no record of that version.
func (p *Path) Release(version int) Classes {
	version = max(version, oldestRelease)
	if version >= p.jdk.Version {
		return p
	}
	view, _ := p.releases.get(strconv.Itoa(version)) // It has no errors.
	return view
}

func (p *Path) openRelease(version string) (Classes, error) {
	if p.symbols.Load() == nil {
		archive, err := zip.OpenReader(filepath.Join(p.jdk.Home, "lib", "ct.sym"))
		if err != nil {
			return p, nil // A trimmed JDK has no such file, and no javac --release either.
		}
		if !p.symbols.CompareAndSwap(nil, archive) {
			defer archive.Close()
		}
	}

	// An entry's name is like 89A/java.base/java/util/List.sig, with one digit in base 36 for each version that it serves.
	number, _ := strconv.Atoi(version)
	digit := strings.ToUpper(strconv.FormatInt(int64(number), 36))
	r := &Release{Path: p, signatures: map[string]*zip.File{}}
	for _, f := range p.symbols.Load().File {
		versions, rest, _ := strings.Cut(f.Name, "/")
		_, file, _ := strings.Cut(rest, "/")
		if name, ok := strings.CutSuffix(file, ".sig"); ok && strings.Contains(versions, digit) {
			r.signatures[name] = f
		}
	}
	if r.signatures["java/lang/Object"] == nil {
		return p, nil
	}
	r.classes.compute = r.trim
	return r, nil
}

// Exported is false of a class that is newer than the release.
func (r *Release) Exported(name string) bool {
	return r.Path.Exported(name) && (r.signatures[name] != nil || !r.InJDK(name))
}

// Load leaves out the public members of the JDK that are newer than the release.
func (r *Release) Load(name string) (*classfile.Class, error) {
	if !r.InJDK(name) {
		return r.Path.Load(name)
	}
	return r.classes.get(name)
}

func (r *Release) trim(name string) (*classfile.Class, error) {
	class, err := r.Path.Load(name)
	if err != nil {
		return nil, err
	}
	old := &classfile.Class{}
	if f := r.signatures[name]; f != nil {
		data, err := inflate(f)
		if err == nil {
			old, err = classfile.Parse(data)
		}
		if err != nil {
			return class, nil // The class is then as the JDK has it.
		}
	} else if !class.Flags.Has(classfile.Public) {
		return class, nil
	}
	const api = classfile.Public | classfile.Protected
	trimmed := *class
	trimmed.Methods = slices.DeleteFunc(slices.Clone(class.Methods), func(m *classfile.Method) bool {
		return m.Flags&api != 0 && !m.Flags.Has(classfile.Synthetic) && old.Method(m.Name, m.Desc) == nil
	})
	// A method that has since got a default keeps its code, which shows that it has changed.
	for i, m := range trimmed.Methods {
		if was := old.Method(m.Name, m.Desc); was != nil && was.Flags.Has(classfile.Abstract) && m.Code != nil {
			abstract := *m
			abstract.Flags |= classfile.Abstract
			trimmed.Methods[i] = &abstract
		}
	}
	trimmed.Fields = slices.DeleteFunc(slices.Clone(class.Fields), func(f *classfile.Field) bool {
		return f.Flags&api != 0 && old.Field(f.Name) == nil
	})
	return &trimmed, nil
}
