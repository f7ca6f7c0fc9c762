package main

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"io"
	"math"
	"os/exec"
	"text/tabwriter"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

//go:embed kernels/Kernels.java
var kernelsSource string

var kernels = []string{"arrayLoop", "insertionSort", "staticCalls", "virtualCalls", "listAndMap", "dequeAndTree", "strings"}

// compareInterpreters runs each kernel on Clew's interpreter and on the JVM's, in turns, and prints the best time of each.
func compareInterpreters(ctx context.Context, opts options, out io.Writer) error {
	java, err := chooseJDK(opts.jdk)
	if err != nil {
		return err
	}
	classes, err := java.Build(map[string]string{"Kernels.java": kernelsSource})
	if err != nil {
		return err
	}
	path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, classes)
	if err != nil {
		return err
	}
	defer path.Close()
	machine := vm.New(vm.Config{Classes: path, Intrinsics: jdk.Intrinsics()})

	jvm := exec.CommandContext(ctx, java.Tool("java"), "-Xint", "-XX:+UseSerialGC", "-cp", classes, "Kernels")
	requests, err := jvm.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := jvm.StdoutPipe()
	if err == nil {
		err = jvm.Start()
	}
	if err != nil {
		return err
	}
	defer func() { _, _ = requests.Close(), jvm.Wait() }() // It has answered, or its silence has been reported.
	reader := bufio.NewReader(replies)

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "JDK %d, best of %d\n\nkernel\tsteps/s\tclew\tjava -Xint\tratio\t\n", java.Version, opts.runs)
	for _, kernel := range kernels {
		ours, theirs, steps := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64), int64(0)
		for range opts.runs {
			var want int32
			var took time.Duration
			fmt.Fprintln(requests, kernel)
			if _, err := fmt.Fscanln(reader, &want, &took); err != nil {
				return fmt.Errorf("%s on the JVM: %w", kernel, err)
			}
			var got vm.Value
			start := time.Now()
			run := machine.Run(ctx, vm.Limits{Steps: 1 << 30}, func() { got = machine.CallNamed("Kernels", kernel, "()I") })
			ours, theirs, steps = min(ours, time.Since(start)), min(theirs, took), run.Steps
			if run.Status != vm.Finished || int32(got.Bits) != want {
				return fmt.Errorf("%s gives %d on the interpreter (%s), and %d on the JVM", kernel, int32(got.Bits), run.Reason, want)
			}
		}
		fmt.Fprintf(table, "%s\t%.0f M\t%.2f ms\t%.2f ms\t%.2f\t\n",
			kernel, float64(steps)/ours.Seconds()/1e6, 1e3*ours.Seconds(), 1e3*theirs.Seconds(), ours.Seconds()/theirs.Seconds())
	}
	return table.Flush()
}
