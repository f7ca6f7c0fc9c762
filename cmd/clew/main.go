// Clew writes JUnit tests for compiled Java classes.
//
// Usage:
//
//	clew generate -c CLASSPATH -o DIR [flags] CLASS|PACKAGE...
//	clew -c CLASSPATH -n CLASS -o DIR [flags]
//
// The second form is MAZE's command line. docs/flags.md describes both.
package main

import (
	"clew"
	"clew/search"
)

func main() {
	clew.Main(search.Extensions{})
}
