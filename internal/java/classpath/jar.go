package classpath

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	manifestFile = "META-INF/MANIFEST.MF"
	versionsDir  = "META-INF/versions/"
	// firstVersioned is the lowest directory under versionsDir that a JVM looks in.
	firstVersioned = 8
	// maxJarEntries keeps a JAR's index within some 300 MB. The largest bundles in use have a third as many.
	maxJarEntries = 1_000_000
)

type jar struct {
	io.Closer
	path    string
	classes map[string]*zip.File // by the name that a class loader asks for
	// resources are its other files.
	resources []*zip.File
	// sections holds the manifest's attributes by lower-case name, for each section by its Name. The main one has "".
	sections map[string]map[string]string
	signed   bool
}

func openJar(path string, size int64, release int) (entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	j, err := readJar(file, size, release)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	j.Closer, j.path = file, path
	return j, nil
}

// readJar indexes the classes that a JVM of the given release would see.
func readJar(r io.ReaderAt, size int64, release int) (*jar, error) {
	if n := statedEntries(r, size); n > maxJarEntries {
		return nil, fmt.Errorf("has %d entries, over the limit of %d; give the JARs that it was made from", n, maxJarEntries)
	}
	archive, err := zip.NewReader(r, size)
	// No name in the archive is ever used as a path, so an insecure one does no harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		start := make([]byte, 2)
		if n, _ := r.ReadAt(start, 0); n == 0 || string(start) == "PK" {
			return nil, errors.New("is a JAR that is cut off or damaged; build or download it again")
		}
		return nil, errors.New("is neither a directory nor a JAR")
	}
	j := &jar{classes: make(map[string]*zip.File, len(archive.File))}
	var versioned []*zip.File
	for _, f := range archive.File {
		switch {
		case strings.EqualFold(f.Name, manifestFile):
			text, err := inflate(f)
			if err != nil {
				return nil, fmt.Errorf("has a manifest that %w", err)
			}
			j.sections = manifestSections(string(text))
		case strings.EqualFold(path.Dir(f.Name), "META-INF") && strings.EqualFold(path.Ext(f.Name), ".SF"):
			j.signed = true
		case !strings.HasSuffix(f.Name, ".class"):
			j.resources = append(j.resources, f)
		case strings.HasPrefix(f.Name, versionsDir):
			versioned = append(versioned, f)
		default:
			j.classes[f.Name] = f
		}
	}
	if strings.EqualFold(j.sections[""]["multi-release"], "true") {
		j.overlay(versioned, release)
	}
	return j, nil
}

// statedEntries reads the count at the end of a ZIP64 archive. It is 0 for any other, which has at most 65,535.
func statedEntries(r io.ReaderAt, size int64) uint64 {
	const signature, countOffset, longestEnd = "PK\x06\x06", 32, 1<<16 + 256
	tail := make([]byte, min(size, longestEnd))
	if n, _ := r.ReadAt(tail, size-int64(len(tail))); n < len(tail) {
		return 0
	}
	const recordSize, locator = 56, "PK\x06\x07"
	i := bytes.LastIndex(tail, []byte(signature))
	if i < 0 || !bytes.HasPrefix(tail[min(len(tail), i+recordSize):], []byte(locator)) {
		return 0
	}
	return binary.LittleEndian.Uint64(tail[i+countOffset:])
}

// overlay lets the newest version of each class that is not newer than release replace the base version.
func (j *jar) overlay(versioned []*zip.File, release int) {
	chosen := map[string]int{}
	for _, f := range versioned {
		dir, name, _ := strings.Cut(strings.TrimPrefix(f.Name, versionsDir), "/")
		if version, err := strconv.Atoi(dir); err == nil && version >= max(firstVersioned, chosen[name]) && version <= release {
			chosen[name], j.classes[name] = version, f
		}
	}
}

func manifestSections(manifest string) map[string]map[string]string {
	manifest = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(manifest)
	sections := map[string]map[string]string{}
	// A line that starts with a space continues the one before.
	for i, section := range strings.Split(strings.ReplaceAll(manifest, "\n ", ""), "\n\n") {
		attributes := map[string]string{}
		for line := range strings.Lines(section) {
			name, value, _ := strings.Cut(line, ":")
			attributes[strings.ToLower(name)] = strings.TrimSpace(value)
		}
		if i == 0 {
			sections[""] = attributes
		} else if name := attributes["name"]; name != "" {
			sections[name] = attributes
		}
	}
	return sections
}

// references returns the local files that the manifest's Class-Path names.
func (j *jar) references() []string {
	var paths []string
	for ref := range strings.FieldsSeq(j.sections[""]["class-path"]) {
		u, err := url.Parse(ref)
		if err != nil || u.Host != "" || u.Path == "" || u.Scheme != "" && u.Scheme != "file" {
			continue
		}
		path := filepath.FromSlash(u.Path)
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(j.path), path)
		}
		paths = append(paths, filepath.Clean(path))
	}
	return paths
}

func inflate(f *zip.File) (data []byte, err error) {
	r, err := f.Open()
	if err == nil {
		defer r.Close()
		data, err = readSized(r, f.UncompressedSize64)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be unpacked: %w; build or download the JAR again", err)
	}
	return data, nil
}

func (j *jar) has(file string) bool { return j.classes[file] != nil }

func (j *jar) read(file string) ([]byte, error) {
	f := j.classes[file]
	if f == nil {
		return nil, ErrNotFound
	}
	return inflate(f)
}

func (j *jar) describe(file string) string { return j.path + "!/" + j.classes[file].Name }

func (j *jar) classFiles() []string { return slices.Collect(maps.Keys(j.classes)) }
