package usertext

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachWayToSaveTextReadsTheSame(t *testing.T) {
	for _, saved := range []string{"é\x00", "\xef\xbb\xbfé\x00", "\xff\xfe\xe9\x00\x00\x00", "\xfe\xff\x00\xe9\x00\x00"} {
		streamed, err := io.ReadAll(NewReader(strings.NewReader(saved)))
		if got := Decode([]byte(saved)); got != "é\x00" || string(streamed) != got || err != nil {
			t.Errorf("%q reads as %q, and as a stream as %q, %v", saved, got, streamed, err)
		}
	}
}

func TestReadFileKeepsToItsLimit(t *testing.T) {
	file := filepath.Join(t.TempDir(), "text")
	for size, want := range map[int]string{1 << 20: "", 1<<20 + 1: "it is over the limit of 1 MiB"} {
		if err := os.WriteFile(file, make([]byte, size), 0o600); err != nil {
			t.Fatal(err)
		}
		data, err := ReadFile(file, 1)
		if want == "" && len(data) != size || want != "" && (err == nil || err.Error() != want) {
			t.Errorf("%d bytes: read %d, with the error %v", size, len(data), err)
		}
	}
}
