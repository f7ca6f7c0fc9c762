package classpath

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxUnpacked bounds what one application may inflate to.
const maxUnpacked = 4 << 30

// An Application is what a Spring Boot JAR or a WAR holds, as ordinary classpath entries.
type Application struct {
	Classes   string
	Libraries []string
}

// IsApplication reports whether a file is a Spring Boot JAR or a WAR. Neither a JVM nor javac finds the classes in those.
func IsApplication(archive string) bool {
	e, err := openEntry(archive, 0)
	if err != nil {
		return false
	}
	defer e.Close()
	j, isJar := e.(*jar)
	return isJar && applicationRoot(j.classFiles()) != ""
}

// applicationRoot returns the directory that holds an application's classes and libraries, or "".
func applicationRoot(files []string) string {
	for _, root := range []string{"BOOT-INF", "WEB-INF"} {
		if slices.ContainsFunc(files, func(file string) bool { return strings.HasPrefix(file, root+"/classes/") }) {
			return root
		}
	}
	return ""
}

// Unpack writes the classes and libraries of an application under dir.
func Unpack(archive, dir string) (*Application, error) {
	r, err := zip.OpenReader(archive)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	defer r.Close()
	var names []string
	for _, f := range r.File {
		names = append(names, f.Name)
	}
	root := applicationRoot(names)
	application, err := unpack(r.File, root, dir)
	if err != nil {
		return nil, fmt.Errorf("cannot unpack %s: %w\n  build it again, or unpack it yourself and give %s/classes and %s/lib/*", archive, err, root, root)
	}
	return application, nil
}

func unpack(files []*zip.File, root, dir string) (*Application, error) {
	application, size := &Application{Classes: filepath.Join(dir, "classes")}, uint64(0)
	for _, f := range files {
		name, within := strings.CutPrefix(f.Name, root+"/")
		isLibrary := strings.HasSuffix(name, ".jar") && (path.Dir(name) == "lib" || path.Dir(name) == "lib-provided")
		if !within || !f.Mode().IsRegular() || !isLibrary && !strings.HasPrefix(name, "classes/") {
			continue
		}
		size += min(f.UncompressedSize64, maxUnpacked+1)
		if size > maxUnpacked {
			return nil, fmt.Errorf("it holds more than the limit of %d GiB", maxUnpacked>>30)
		}
		if !filepath.IsLocal(name) || path.Clean(name) != name {
			return nil, fmt.Errorf("it has a file named %q", f.Name)
		}
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := extract(f, file); err != nil {
			return nil, err
		}
		if isLibrary {
			application.Libraries = append(application.Libraries, file)
		}
	}
	return application, nil
}

func extract(f *zip.File, file string) error {
	in, err := f.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	out, err := os.Create(file)
	if err != nil {
		return err
	}
	_, err = out.ReadFrom(in)
	return errors.Join(err, out.Close())
}
