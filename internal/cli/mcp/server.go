// Package mcp serves Clew to coding agents, over the Model Context Protocol.
//
// Each tool has a file with its arguments and its answer. An answer is read by a model, so it is short whatever the size of
// the project, has what matters most first, and ends by saying what to do next (answer.go).
//
// A tool sets a few fields of [pipeline.Options], and no argument passes through a command line. Whatever names a place to
// write or a program to run comes from the user, who gives it when the server is registered. All calls share one
// [pipeline.Session], and take turns, since each uses all the workers.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"clew/internal/pipeline"
	"clew/internal/platform/parallel"
	"clew/internal/project"
	"clew/internal/project/buildtool"
	"clew/internal/report"
)

// A Server answers one client about the project in the working directory.
type Server struct {
	// Options are those of "clew generate", with the user's flags.
	Options pipeline.Options
	// OldClasspath, if set, is what the tool diff compares with.
	OldClasspath string
	// Run and Diff are those of package pipeline.
	Run  func(context.Context, pipeline.Options) error
	Diff func(context.Context, pipeline.Options) (*report.Diff, error)

	// life ends when the server is told to stop.
	life context.Context
	// turn is a lock whose wait can be cancelled: it holds a token while a call is running. It guards the fields below.
	turn    chan struct{}
	session *pipeline.Session // nil until a call needs it
	// idle ends the session after a long time without a call.
	idle *time.Timer
}

// idleLimit is how long JVMs wait for a call. An editor keeps its servers for days.
const idleLimit = 30 * time.Minute

const instructions = `Clew runs a Java project's compiled classes on inputs that it finds by symbolic execution. All that it reports was seen on a JVM.
It does not compile: after you edit a source, compile the project before you call write_tests, reach_line or verify.
After a change, call diff to learn what now behaves differently. The field "next" of each answer says what to do next.`

// Serve returns when the client closes in, or ctx ends. It leaves no process behind.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s.life, s.turn = ctx, make(chan struct{}, 1)
	s.Options.DropOnCancel, s.idle = true, time.AfterFunc(idleLimit, s.endSession)
	defer s.idle.Stop()
	defer s.endSession()

	server := sdk.NewServer(&sdk.Implementation{Name: "clew", Title: "Clew", Version: s.Options.Version}, &sdk.ServerOptions{
		Instructions: instructions, Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	addTool[testsArguments](s, server, writeTestsTool(), s.writeTests)
	addTool[lineArguments](s, server, reachLineTool(), s.reachLine)
	addTool[verifyArguments](s, server, verifyTool(), s.verify)
	addTool[diffArguments](s, server, diffTool(), s.diff)
	if err := server.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}}); err != nil && ctx.Err() == nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("the client's connection failed: %w\n  an MCP client starts this command, and sends it one JSON message a line", err)
	}
	return nil
}

// takeTurn waits until no other call is running. Unless it fails, the caller must call release.
func (s *Server) takeTurn(ctx context.Context) (_ *pipeline.Session, release func(), _ error) {
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	s.idle.Stop()
	if s.session == nil {
		s.session = pipeline.NewSession()
	}
	return s.session, func() {
		s.idle.Reset(idleLimit)
		<-s.turn
		go debug.FreeOSMemory()
	}, nil
}

func (s *Server) endSession() {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if s.session != nil {
		s.session.Close()
		s.session = nil
	}
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// arguments are those of a tool.
type arguments interface {
	// apply checks them, and sets the options that they stand for.
	apply(*pipeline.Options) error
}

// addTool has work answer a tool's calls, one at a time and with reports of progress.
func addTool[In arguments, Out interface{ complete(warnings []string) }](s *Server, server *sdk.Server, tool *sdk.Tool, work func(context.Context, pipeline.Options) (Out, error)) {
	tool.Annotations.OpenWorldHint = new(false)
	sdk.AddTool(server, tool, func(ctx context.Context, request *sdk.CallToolRequest, in In) (_ *sdk.CallToolResult, out Out, err error) {
		opts, watch := s.Options, newWatcher()
		opts.Meter, opts.Log = watch.meter, slog.New(slog.NewMultiHandler(watch, opts.Log.Handler()))
		if err := in.apply(&opts); err != nil {
			return nil, out, err
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(s.life, cancel)()
		defer watch.reportProgress(ctx, request)()

		session, release, err := s.takeTurn(ctx)
		if err != nil {
			return nil, out, err
		}
		defer release()
		opts.Session = session
		watch.setStatus("reading the project")
		if caught := parallel.Catch(func() { out, err = work(ctx, opts) }); caught != nil {
			opts.Log.Debug("internal error", "stack", string(caught.Stack))
			err = fmt.Errorf("%w: %w\n  please report it, with the output of clew mcp -l DEBUG", pipeline.ErrInternal, caught)
		}
		if err != nil {
			return nil, out, explain(err)
		}
		out.complete(watch.takeWarnings())
		return nil, out, nil
	})
}

// explain adds the remedy that only this server has to an error.
func explain(err error) error {
	text := clip(err.Error(), maxErrorWidth)
	switch {
	case errors.Is(err, buildtool.ErrStale):
		text += ", and call again\n  " + ifUpToDate
	case errors.Is(err, buildtool.ErrNoProject):
		text += "\n  the server works in " + project.RealPath(".") + "; ask the user to register it as: clew mcp PROJECT_DIRECTORY"
	}
	return errors.New(text)
}

// classes carries out a run, and returns its classes. A failure after some class is done goes into the answer,
// since the client must hear of the files that were written.
func (s *Server) classes(ctx context.Context, opts pipeline.Options, a *answer) (classes []report.Class, err error) {
	opts.Report = func(c report.Class) {
		c.Lines = nil // They take much memory.
		classes = append(classes, c)
	}
	err = s.Run(ctx, opts)
	if err != nil && ctx.Err() == nil && len(classes) > 0 {
		a.Error = clip(err.Error(), maxErrorWidth)
		return classes, nil
	}
	return classes, err
}
