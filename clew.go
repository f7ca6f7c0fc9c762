// Package clew runs Clew's command line from a Go program that has search strategies or heuristics of its own.
// Package [clew/search] says what those are.
package clew

import (
	"os"

	"clew/internal/cli"
	"clew/internal/pipeline"
	"clew/search"
)

// Main does what the program clew does with the process's arguments, and then exits.
// The flags -s, -u and --search-config also accept the names of the extensions.
func Main(extensions search.Extensions) {
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr, extensions, pipeline.Run))
}
