package jvm

import "testing"

func TestEachClassLoaderCanLoadANativeLibrary(t *testing.T) {
	onEachJDK(t, func(t *testing.T, w *Worker) {
		loads := expect("returned 1", call("trials/Native", "again", "()I"))
		replay(t, w, ReplayOptions{Isolate: true}, loads, loads, loads)
	})
}
