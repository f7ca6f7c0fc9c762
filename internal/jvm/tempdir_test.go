package jvm

import (
	"testing"

	"clew/internal/testcase"
)

func TestTemporaryDirectoryHasNoWayOut(t *testing.T) {
	const path, text = "Ljava/nio/file/Path;", testcase.StringType
	directory := testcase.Step{
		Kind: testcase.Provide, Args: []testcase.Value{testcase.Text("dir")},
		Member: testcase.Member{Class: "java/nio/file/Path", Name: testcase.Directory, Desc: "(" + text + ")" + path, Static: true},
	}
	resolve := func(name string) testcase.Step {
		return callOn(0, "java/nio/file/Path", "resolve", "("+text+")"+path, testcase.Text(name))
	}
	parent := func(of int) testcase.Step { return callOn(of, "java/nio/file/Path", "getParent", "()"+path) }
	remove := func(file int) testcase.Step {
		return call("java/nio/file/Files", "deleteIfExists", "("+path+")Z", testcase.ResultOf(file))
	}
	const attributes = "[Ljava/nio/file/attribute/FileAttribute;"
	create := call("java/nio/file/Files", "createFile", "("+path+attributes+")"+path, testcase.ResultOf(1), array(attributes))
	link := call("java/nio/file/Files", "createSymbolicLink", "("+path+path+attributes+")"+path, testcase.ResultOf(1), testcase.ResultOf(0), array(attributes))
	onEachJDK(t, func(t *testing.T, w *Worker) {
		replay(t, w, ReplayOptions{},
			expect("returned true", directory, resolve("a"), create, remove(1)),
			expect("blocked at step 2: writes a file", directory, resolve("../../a"), create),
			expect("blocked at step 2: writes a file", directory, resolve("a"), link),
			expect("blocked at step 3: deletes a file", directory, parent(0), parent(1), remove(2)))
	})
}
