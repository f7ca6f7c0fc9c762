package child

import (
	"io/fs"
	"math"
	"os/exec"
	"slices"
	"testing"
	"time"

	"clew/internal/java/javatest"
	"clew/internal/platform/wire"
)

// echo sends each frame back, value by value, and then the exact string once more as a text. It prints as it goes.
const echo = `import clew.wire.Wire;

public class Echo {
    public static void main(String[] args) throws Exception {
        java.lang.reflect.Field field = java.io.FileDescriptor.class.getDeclaredField(Wire.PIPE_FIELD);
        field.setAccessible(true);
        Wire wire = new Wire(args, field);
        try {
            while (true) {
                Wire.Reader in = wire.receive();
                System.out.println("noise");
                Wire.Writer out = new Wire.Writer().putLong(in.getLong()).putDouble(in.getDouble()).putBoolean(in.getBoolean());
                String exact = in.getChars();
                wire.send(out.putChars(exact).putTexts(in.getTexts()).putText(exact));
            }
        } catch (java.io.EOFException clewIsGone) {
            System.exit(7);
        }
    }
}`

func TestJavaReadsAndWritesWhatGoDoes(t *testing.T) {
	jdk := javatest.Default(t)
	source, err := fs.ReadFile(wire.Sources(), "java/Wire.java")
	if err != nil {
		t.Fatal(err)
	}
	classes := jdk.Compile(t, map[string]string{"Wire.java": string(source), "Echo.java": echo})
	p, err := Start(exec.Command(jdk.Tool("java"), "--add-opens", "java.base/java.io=ALL-UNNAMED", "-cp", classes, "Echo"), 1<<10)
	if err != nil {
		t.Fatal(err)
	}
	units, texts := []uint16{0, 0xdc00, 0xd83d, 0xde00, 0xd800}, []string{"", "größe \x00 😀"}
	for _, n := range []int64{0, -1, 63, 64, -65, math.MaxInt64, math.MinInt64} {
		number := math.Copysign(float64(n), -1)
		if err := p.Send(wire.PutNumbers(new(wire.Writer).Long(n).Double(number).Bool(n < 0), units).Texts(texts)); err != nil {
			t.Fatal(err)
		}
		r, err := p.Receive()
		if err != nil {
			t.Fatal(err)
		}
		same := r.Long() == n && math.Float64bits(r.Double()) == math.Float64bits(number) && r.Bool() == (n < 0) &&
			slices.Equal(wire.Numbers[uint16](r), units) && slices.Equal(r.Texts(), texts) && r.Text() == "\x00\ufffd😀\ufffd"
		if !same || r.Finish() != nil {
			t.Errorf("the frame with %d came back changed", n)
		}
	}
	p.HangUp()
	p.Stop(time.Minute)
	if code := p.Cmd.ProcessState.ExitCode(); code != 7 {
		t.Errorf("the JVM ended with %d, and not by itself", code)
	}
}
