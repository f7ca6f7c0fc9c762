package classpath

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
)

func zipOf(tb testing.TB, files map[string]string) string {
	tb.Helper()
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f, err := w.Create(name)
		if err == nil {
			_, err = f.Write([]byte(files[name]))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		tb.Fatal(err)
	}
	return buf.String()
}

func jarOf(data string, release int) (*jar, error) {
	return readJar(bytes.NewReader([]byte(data)), int64(len(data)), release)
}

func versionedJar(tb testing.TB, manifest string) string {
	return zipOf(tb, map[string]string{
		manifestFile: manifest, "A.class": "base",
		versionsDir + "9/A.class": "9", versionsDir + "11/A.class": "11", versionsDir + "21/A.class": "21",
	})
}

func TestMultiRelease(t *testing.T) {
	for _, c := range []struct {
		manifest string
		release  int
		want     string
	}{
		{"Multi-Release: true\r\n", 17, "11"},
		{"Manifest-Version: 1.0\nmulti-release: TR\n UE\n", 25, "21"},
		{"Multi-Release: false\n", 25, "base"},
		{"Manifest-Version: 1.0\n\nName: A.class\nMulti-Release: true\n", 25, "base"},
	} {
		j, err := jarOf(versionedJar(t, c.manifest), c.release)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := j.read("A.class"); string(got) != c.want || len(j.classFiles()) != 1 {
			t.Errorf("%+v: got %q, %v, among %v", c, got, err, j.classFiles())
		}
	}
}

func TestDamagedJarEntry(t *testing.T) {
	for _, c := range []struct {
		damage func(*zip.File)
		want   string
	}{
		{func(f *zip.File) { f.UncompressedSize64 = 1 << 40 }, "over the limit"},
		{func(f *zip.File) { f.UncompressedSize64-- }, "cannot be unpacked"},
		{func(f *zip.File) { f.UncompressedSize64++ }, "cannot be unpacked"},
		{func(f *zip.File) { f.CRC32++ }, "checksum"},
	} {
		j, err := jarOf(zipOf(t, map[string]string{"A.class": "some bytes"}), minJDK)
		if err != nil {
			t.Fatal(err)
		}
		c.damage(j.classes["A.class"])
		_, err = j.read("A.class")
		wantError(t, err, c.want)
	}
}

func FuzzJar(f *testing.F) {
	whole := versionedJar(f, "Multi-Release: true\nClass-Path: lib/a%20b.jar\n")
	for _, seed := range []string{whole, whole[:len(whole)/2], "#!/bin/sh\n" + whole, zipOf(f, nil)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		j, err := jarOf(data, minJDK)
		if err != nil {
			return
		}
		j.references()
		for _, file := range j.classFiles() {
			content, err := j.read(file)
			if errors.Is(err, ErrNotFound) || len(content) > maxFileSize {
				t.Errorf("%s is listed, but gives %d bytes and %v", j.describe(file), len(content), err)
			}
		}
	})
}

func TestJarWithTooManyEntriesIsRefusedUnread(t *testing.T) {
	end := append([]byte("PK\x06\x06"), make([]byte, 52)...)
	binary.LittleEndian.PutUint64(end[32:], maxJarEntries+1)
	end = append(end, "PK\x06\x07"...)
	if _, err := readJar(bytes.NewReader(end), int64(len(end)), 17); err == nil || !strings.Contains(err.Error(), "over the limit of 1000000") {
		t.Errorf("got %v", err)
	}
}
