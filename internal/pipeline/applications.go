package pipeline

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"clew/internal/java/classpath"
	"clew/internal/jvm"
)

// applications holds the Spring Boot JARs and the WARs of a run, unpacked for as long as it lasts.
type applications struct {
	dir      string // "" until the first is found
	unpacked map[string]*classpath.Application
}

// entries replaces each application on a classpath with its classes and its libraries.
func (a *applications) entries(path string) ([]string, error) {
	elements, err := classpath.Split(path)
	if err != nil {
		return nil, err
	}
	var entries []string
	for _, element := range elements {
		file, _ := filepath.Abs(element) // If it fails, so does opening the entry.
		if a.unpacked[file] == nil && classpath.IsApplication(file) {
			if err := a.unpack(file); err != nil {
				return nil, err
			}
		}
		if application := a.unpacked[file]; application != nil {
			entries = append(append(entries, application.Classes), application.Libraries...)
		} else {
			entries = append(entries, element)
		}
	}
	return entries, nil
}

func (a *applications) unpack(file string) (err error) {
	if a.dir == "" {
		a.unpacked = map[string]*classpath.Application{}
		a.dir, err = jvm.ScratchDir()
	}
	if err == nil {
		a.unpacked[file], err = classpath.Unpack(file, filepath.Join(a.dir, strconv.Itoa(len(a.unpacked))))
	}
	return err
}

// targets replaces each target that names an application with its own classes, and not those of its libraries.
func (a *applications) targets(typed []string) []string {
	typed = slices.Clone(typed)
	for i, target := range typed {
		if file, _ := filepath.Abs(target); a.unpacked[file] != nil {
			typed[i] = a.unpacked[file].Classes
		}
	}
	return typed
}

func (a *applications) close() {
	if a.dir != "" {
		_ = os.RemoveAll(a.dir) // A later run removes what is left.
	}
}
