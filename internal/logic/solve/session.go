package solve

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// A Session is a solver program for a caller that writes its own SMT-LIB, in any of the solver's theories.
type Session struct {
	// IsCVC5 says that the program is not taken for Z3.
	IsCVC5 bool

	child   *child
	dialect dialect
}

// sessionMemoryMB caps the heap of a session's solver. The theory of strings needs more than a chain's queries do.
const sessionMemoryMB = 1024

// StartSession starts the solver. The caller must call [Session.Close].
func StartSession(path string) (*Session, error) {
	s := &Session{IsCVC5: isCVC5(path), dialect: dialectOf(path)}
	extra := "--strings-exp"
	if !s.IsCVC5 {
		extra = fmt.Sprintf(s.dialect.memoryFlag, sessionMemoryMB)
	}
	var err error
	s.child, err = startChild(path, append(slices.Clone(s.dialect.arguments), extra))
	return s, err
}

// Ask sends commands and returns what they print. After a failure, which is one of the Reasons, close the session.
func (s *Session) Ask(ctx context.Context, commands string, limit time.Duration) (reply, failure string) {
	return s.child.ask(ctx, commands, limit)
}

// Close kills the solver, and waits for its end.
func (s *Session) Close() {
	s.child.kill()
	<-s.child.exited
}
