//go:build unix

package solve

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"clew/internal/java/javatest"
	"clew/internal/logic/term"
	"clew/internal/logic/term/termtest"
)

func script(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "solver")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

// mock is a solver that runs one shell command for check-sat and another for get-value.
func mock(t *testing.T, onCheck, onValues string) *Process {
	p := NewProcess(script(t, `while read -r line; do case $line in
		"(echo"*) echo `+endOfReply+`;;
		"(check-sat"*) `+onCheck+`;;
		"(get-value"*) `+onValues+`;;
	esac; done`), 0)
	t.Cleanup(p.Close)
	return p
}

func TestFailingSolversAreDropped(t *testing.T) {
	const zeros = `for name in $(echo "${line#(get-value}" | tr -d '()'); do echo "($name #x00000000)"; done`
	for name, test := range map[string]struct {
		process *Process
		reason  string
	}{
		"missing":       {NewProcess(filepath.Join(t.TempDir(), "absent"), 0), ReasonDied},
		"exits at once": {NewProcess(script(t, "exit 3"), 0), ReasonDied},
		"floods":        {NewProcess(script(t, "yes "+strings.Repeat("garbage", 20)), 0), ReasonGarbage},
		"crashes":       {mock(t, "kill -9 $$", ":"), ReasonDied},
		"babbles":       {mock(t, "echo satisfied", ":"), ReasonGarbage},
		"ignores input": {mock(t, `echo '(error "line 3: unknown constant")'; echo unsat`, ":"), ReasonGarbage},
		"broken model":  {mock(t, "echo sat", "echo '((v0 #x'"), ReasonGarbage},
		"wrong model":   {mock(t, "echo sat", zeros), ReasonBadModel},
	} {
		t.Run(name, func(t *testing.T) {
			defer test.process.Close()
			c := New(Options{External: test.process, Repeatable: true})
			for k := range maxFailures + 1 {
				want := test.reason
				if k == maxFailures {
					want = ReasonDisabled
				}
				if result := mustSolve(t, c, queryOf(beyondSearch, nil)); result.Status != Unknown || result.Reason != want {
					t.Errorf("query %d: got %v, want %q", k, result, want)
				}
			}
			if test.reason != ReasonBadModel && test.process.Deaths() != maxFailures {
				t.Errorf("%d deaths", test.process.Deaths())
			}
			if result := mustSolve(t, c, queryOf(`x > 5`, nil)); result.Status != Sat {
				t.Errorf("an easy query gives %v", result)
			}
		})
	}
}

func easyScript() term.Script { return term.SMTLIB(termtest.NewScope().Term(`x > y`)) }

func TestHangingSolverIsKilledAndRestarted(t *testing.T) {
	flag := filepath.Join(t.TempDir(), "hung")
	p := mock(t, `if mkdir '`+flag+`' 2>/dev/null; then sleep 600; else echo unsat; fi`, ":")
	if result := p.check(t.Context(), easyScript(), limit{time: time.Second / 2}); result.Reason != ReasonTimeout {
		t.Errorf("got %v", result)
	}
	if result := p.check(t.Context(), easyScript(), limit{time: time.Minute}); result.Status != Unsat {
		t.Errorf("after the restart: %v", result)
	}
}

func TestSolverThatNeverSpeaksIsDead(t *testing.T) {
	t.Parallel()
	p := NewProcess(script(t, "sleep 600"), 0)
	defer p.Close()
	if result := p.check(t.Context(), easyScript(), limit{time: time.Minute}); result.Reason != ReasonDied {
		t.Errorf("got %v", result)
	}
}

func TestCancellationEndsTheSolver(t *testing.T) {
	p := mock(t, "sleep 600", ":")
	if failure := p.start(t.Context()); failure != "" {
		t.Fatal(failure)
	}
	child := p.child
	if group, err := syscall.Getpgid(child.process.Pid); err != nil || group == syscall.Getpgrp() {
		t.Errorf("the solver would get the terminal's signals: group %d, %v", group, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if result := p.check(ctx, easyScript(), limit{time: time.Hour}); result.Reason != ReasonCancelled || p.Deaths() != 0 {
		t.Errorf("got %v and %d deaths", result, p.Deaths())
	}
	<-child.exited
}

func TestZ3RecoversFromItsLimits(t *testing.T) {
	s := termtest.NewScope()
	division := term.SMTLIB(s.Term(`x/y*y+x%y != x`))
	huge := term.SMTLIB(s.Parse(`h := d;` + repeat(30, `h := h/d#;`) + `h == 1.5`)...)
	p := NewProcess(javatest.Z3(t), 0)
	defer p.Close()
	for _, test := range []struct {
		script term.Script
		limit  limit
		reason string
	}{
		{division, limit{time: 50 * time.Millisecond}, ReasonTimeout},
		{division, limit{time: time.Minute, steps: 50_000}, ReasonTimeout},
		{huge, limit{time: time.Minute}, ReasonMemory},
	} {
		if result := p.check(t.Context(), test.script, test.limit); result.Reason != test.reason {
			t.Errorf("%+v: got %v, want %q", test.limit, result, test.reason)
		}
		// A limit on steps is for one query, not for the life of the process.
		for range 20 {
			if result := p.check(t.Context(), easyScript(), limit{time: time.Minute, steps: 20_000}); result.Status != Sat {
				t.Fatalf("after %+v: %v", test.limit, result)
			}
		}
	}
	if p.Deaths() != 0 {
		t.Errorf("%d deaths", p.Deaths())
	}
}

func TestFind(t *testing.T) {
	solver := script(t, "")
	dir := filepath.Dir(solver)
	t.Setenv("PATH", dir)
	for value, want := range map[string]string{"": "", "none": "", "solver": solver, solver: solver} {
		if got, err := Find(value); got != want || err != nil {
			t.Errorf("Find(%q) = %q, %v; want %q", value, got, err, want)
		}
	}
	for value, want := range map[string]string{"z4": "not on the PATH", dir: "not an executable", solver + "x": "not an executable"} {
		if _, err := Find(value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%q): %v", value, err)
		}
	}
	z3 := filepath.Join(dir, "z3")
	if err := os.Rename(solver, z3); err != nil {
		t.Fatal(err)
	}
	if got, err := Find(""); got != z3 || err != nil {
		t.Errorf("Find = %q, %v; want %q", got, err, z3)
	}
}
