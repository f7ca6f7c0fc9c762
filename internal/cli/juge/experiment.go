package juge

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/platform/spelling"
)

const experimentsDir, searchFile = "experiments", "search.json"

// Experiment returns the flags of a named experiment: the directory experiments/NAME, with its search.json and its JARs.
func Experiment(name string) (flags []string, err error) {
	var names []string
	entries, _ := os.ReadDir(experimentsDir) // Then there is none of that name.
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	dir := filepath.Join(experimentsDir, name)
	if !slices.Contains(names, name) {
		remedy := spelling.DidYouMean(spelling.Nearest(name, names))
		if remedy == "" {
			remedy = "\n  put its " + searchFile + " and its plugins' JARs in " + dir
		}
		return nil, fmt.Errorf("there is no experiment %q%s", name, remedy)
	}
	files, err := os.ReadDir(dir)
	for _, file := range files {
		if path := filepath.Join(dir, file.Name()); file.Name() == searchFile {
			flags = append(flags, "--search-config="+path)
		} else if strings.HasSuffix(file.Name(), ".jar") {
			flags = append(flags, "--plugin="+path)
		}
	}
	if err != nil || !slices.Contains(flags, "--search-config="+filepath.Join(dir, searchFile)) {
		return nil, fmt.Errorf("the experiment %q has no %s\n  put a search configuration there", name, filepath.Join(dir, searchFile))
	}
	return flags, nil
}
