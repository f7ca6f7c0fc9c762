package cli

import (
	"errors"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"clew/internal/pipeline/shard"
	"clew/internal/project"
	"clew/internal/project/buildtool"
	"clew/internal/report"
)

const mergeUsage = "clew merge [-o DIR] [flags] [DIR|FILE...]"

const mergeHelp = `Join the results of "clew generate --shard I/N", and write their tests.
Each DIR is searched for results; with none, the working directory is.

Usage:
  ` + mergeUsage + `

Examples:
  clew merge --report report
  clew merge -o tests shard1 shard2 shard3 shard4
`

func newMerge() *cobra.Command {
	var root, sarif string
	var p projectSettings
	level := slog.LevelInfo
	cmd := &cobra.Command{
		Use: "merge", Short: "Join the results of shards", Long: mergeHelp,
		RunE: func(cmd *cobra.Command, places []string) error {
			hasOutput := root != ""
			if !hasOutput {
				build, err := buildtool.Find(".")
				if err != nil {
					return require(cmd, mergeUsage, "output-path")
				}
				root = project.FromHere(build.Root)
			}
			if len(places) == 0 {
				places = []string{"."}
			}
			if err := checkReportFile("sarif", sarif, "clew.sarif"); err != nil {
				return err
			}
			out, err := newOutput(cmd.OutOrStdout(), p, level, slog.New(newLogHandler(cmd.ErrOrStderr(), level)))
			if err != nil {
				return runError{err}
			}
			out.Colour = wantsColour(cmd.OutOrStdout())
			var spent time.Duration
			entries, err := shard.Load(places, hasOutput)
			if err == nil {
				err = shard.Write(root, entries, func(page report.Page) {
					spent += page.Class.Time
					out.addClass(page.Class)
					out.addPage(page)
				})
			}
			for _, e := range entries {
				for _, file := range e.Unformatted {
					out.log.Warn(file + " has tests that its shard did not see, and is not formatted\nrun clew generate, which formats it")
				}
			}
			err = out.finish(spent, err)
			if err := errors.Join(err, writeSARIF(sarif, report.SARIF{Findings: &out.Findings, Successful: err == nil})); err != nil {
				return runError{err}
			}
			return out.reportChanges()
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.VarP(text(&root, "DIR"), "output-path", "o", "directory that receives the tests (default the project's own)")
	flags.Var(text(&p.reportDir, "DIR"), "report", "write an HTML report, as DIR/index.html")
	flags.Var(text(&sarif, "FILE"), "sarif", "write the possible bugs as SARIF, for code review")
	toggle(flags, &p.json, "json", "print the summary as JSON")
	flags.VarP(logLevel(&level), "log-level", "l", "OFF, ERROR, WARN, INFO, DEBUG or TRACE")
	flags.BoolP("help", "h", false, "show this help")
	return cmd
}
