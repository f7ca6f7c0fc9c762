package steer

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"clew/internal/java/classpath"
)

func TestResolveNamesTheFirstFaultOfMany(t *testing.T) {
	jdk, err := classpath.FindJDK()
	if err != nil {
		t.Fatal(err)
	}
	path, err := classpath.Open(jdk, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer path.Close()
	var text strings.Builder
	text.WriteString("version = 1\nnever-call = \"java.lang.Math.abs\"\n[values]\n\"int\u00a0\" = 1\n")
	for i := range 10_000 {
		fmt.Fprintf(&text, "k%d = 1\n", i)
	}
	config, err := Parse("f", []byte(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	steering, faults := config.Resolve(path)
	if len(faults) != 10_001 || len(Shared(faults, faults[1:])) != 10_000 || len(steering.Forbidden) == 0 {
		t.Fatalf("got %d faults, and %d forbidden methods", len(faults), len(steering.Forbidden))
	}
	for i, want := range []string{"f:4: \"int\\u00a0\" has a no-break space", "f:5: class or package k0 not found"} {
		if !strings.HasPrefix(faults[i].Error(), want) {
			t.Errorf("got %v, want %s", faults[i], want)
		}
	}
	if last, _ := errors.AsType[fault](faults[10_000]); !errors.Is(last.err, errTooManyMissing) {
		t.Errorf("the last name was looked up: %v", last)
	}
}
