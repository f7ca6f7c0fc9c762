package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"clew/internal/cli/doctor"
	"clew/internal/platform/usertext"
)

const doctorUsage = "clew doctor"

func newDoctor() *cobra.Command {
	var solver string
	var buildArgs []string
	cmd := &cobra.Command{
		Use: "doctor", Short: "Check the JDK, the solver and the project",
		Long: "Try out the JDK, the guarded JVM, the solver and the project in the working directory.\n" +
			"The exit code is 1 if Clew cannot work.\n\nUsage:\n  " + doctorUsage + "\n",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("unexpected argument %q\n  usage: %s", args[0], doctorUsage)
			}
			err := printVersion(cmd)
			for finding := range doctor.Examine(cmd.Context(), solver, buildArgs) {
				fmt.Fprintf(cmd.OutOrStdout(), "%-7s %s: %s\n", finding.Grade, finding.Subject, usertext.Message(finding.Text))
				if finding.Grade == doctor.Fault {
					err = runError{errors.New("Clew cannot work until the faults above are mended")} //nolint:staticcheck // It starts with a name.
				}
			}
			return err
		},
	}
	cmd.Flags().Var(text(&solver, "PATH"), "solver", `the Z3 or cvc5 program, or "none" (default z3 on PATH)`)
	defineBuildArgs(cmd.Flags(), &buildArgs)
	cmd.Flags().BoolP("help", "h", false, "show this help")
	return cmd
}
