package format

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/testfile"
	"clew/internal/project"
)

func TestOneMavenFormatsTwice(t *testing.T) {
	if _, err := exec.LookPath("mvn"); err != nil || testing.Short() {
		t.Skip("this needs mvn")
	}
	style, first := newStyle(t, map[string]string{
		"pom.xml": `<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version><build><plugins>
<plugin><groupId>io.spring.javaformat</groupId><artifactId>spring-javaformat-maven-plugin</artifactId><version>0.0.47</version></plugin>
</plugins></build></project>`,
		"src/test/java/till/CartTest.java": testfile.Parse(strings.Replace(cartTest, "shop", "till", 1)).Stamped("till.Cart"),
	})
	second := project.ReadTests(filepath.Join(style.Module.Tests, "till", "CartTest.java"))
	jdk, err := classpath.FindJDK()
	if err != nil {
		t.Fatal(err)
	}
	style.JDK, style.Resident, style.Module.Plugins = jdk, new(Resident), []string{"io.spring.javaformat:spring-javaformat-maven-plugin"}
	defer style.Resident.Close()
	var started []*exec.Cmd
	style.Module.BuildCommand = func(ctx context.Context, args ...string) (*exec.Cmd, error) {
		cmd := exec.CommandContext(ctx, "mvn", args...)
		cmd.Dir, cmd.Env = style.Module.Dir, append(os.Environ(), "MAVEN_OPTS="+quickJVM)
		started = append(started, cmd)
		return cmd, nil
	}

	for _, pair := range [][2]*project.TestSource{{first, second}, {second, first}} {
		// The other file is put back, as a person might have, and must then stay so.
		source, other := pair[0], pair[1]
		if err := project.WriteFile(other.Path, []byte(other.Text)); err != nil {
			t.Fatal(err)
		}
		if _, err := style.Apply(t.Context(), []*project.TestSource{source}); err != nil {
			t.Fatal(err)
		}
		if got := project.ReadTests(source.Path).Text; !strings.Contains(got, "\tvoid first") || project.ReadTests(other.Path).Text != other.Text {
			t.Errorf("want only %s formatted, and got\n%s", source.Path, got)
		}
	}
	style.Resident.Close()
	if len(started) != 1 || started[0].ProcessState == nil {
		t.Errorf("want one Maven, which has ended, and got %v", started)
	}
}
