//go:build !linux

package main

import "github.com/rogpeppe/go-internal/testscript"

func interrupt(ts *testscript.TestScript, _ []string) {
	ts.Fatalf("interrupt reads /proc, so it needs Linux")
}
