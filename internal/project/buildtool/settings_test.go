//go:build unix

package buildtool

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/classpath"
)

// described returns the module m of a description whose lines are parted by semicolons, with a space after each key.
func described(facts string) Module {
	text := "module\tm\n"
	for fact := range strings.SplitSeq(facts, "; ") {
		text += strings.Replace(fact, " ", "\t", 1) + "\n"
	}
	return parse(text)[0]
}

func TestWhichJUnitTheBuildRuns(t *testing.T) {
	const (
		jupiterAPI = "junit-jupiter-api-5.9.3 junit-platform-commons-1.9.3 "
		jupiter    = jupiterAPI + "junit-jupiter-engine-5.9.3 junit-platform-engine-1.9.3 "
		launcher   = "junit-platform-launcher-1.9.3 "
		four       = "junit-4.13.2 "
		otherOnly  = four + "junit-platform-commons-6.0.1 junit-platform-engine-6.0.1 " + launcher

		surefire2  = "runner surefire; runner-version 2.12.4"
		surefire22 = "runner surefire; runner-version 2.22.2"
		surefire3  = "runner surefire; runner-version 3.5.2"
		onPlatform = "runner platform; runner-version 9.3.1"
		upgrade    = "maven-surefire-plugin</artifactId><version>3.5.2"
		addFour    = "<artifactId>junit</artifactId><version>4.13.2"
	)
	for _, c := range []struct {
		facts, jars string
		runs        []int
		advice      string
	}{
		{surefire2, jupiter, nil, upgrade},
		{surefire2, jupiter + four, []int{4}, ""},
		{surefire2, "", nil, "<scope>test</scope></dependency>\nin <build><plugins>"},
		{surefire2 + "; runner-dependency junit-platform-surefire-provider; runner-dependency junit-jupiter-engine", jupiterAPI, []int{5}, ""},
		{surefire22, jupiter + four, []int{5}, ""},
		{surefire22, jupiterAPI, nil, upgrade},
		{surefire22, strings.ReplaceAll(jupiter, ".9.3", ".12.2"), nil, upgrade},
		{surefire22, jupiter + "testng-7.5", nil, addFour},
		{"runner surefire; runner-version 3.0.0-M3", jupiterAPI, nil, upgrade},
		{"runner surefire; runner-version 3.0.0", jupiterAPI, []int{5}, ""},
		{surefire3, jupiter + four, []int{5}, ""},
		{surefire3, jupiterAPI + four, []int{5, 4}, ""},
		{surefire3, otherOnly, nil, "junit-vintage-engine</artifactId><version>6.0.1"},
		{surefire3, "testng-7.5", nil, addFour},
		{surefire3, "junit-3.8.1", nil, addFour},
		{surefire3 + "; runner-dependency surefire-junit47", jupiter + four, []int{4}, ""},
		{surefire3 + "; runner-dependency junit-vintage-engine", jupiterAPI, nil, "junit-jupiter-engine</artifactId><version>5.9.3"},
		{onPlatform, jupiter + launcher + four, []int{5}, ""},
		{onPlatform, jupiter, nil, "lacks the JUnit Platform's launcher"},
		{"runner platform; runner-version 8.14", jupiter, []int{5}, ""},
		{onPlatform, otherOnly, nil, "junit-bom:6.0.1\"))\n    testRuntimeOnly(\"org.junit.vintage:junit-vintage-engine\")"},
		{onPlatform + "; include-engine spock", jupiter + launcher, nil, "use the engine junit-jupiter"},
		{"runner junit4", jupiter + four, []int{4}, ""},
		{"runner junit4", jupiter, nil, "useJUnitPlatform()"},
		{"runner junit4; no-repository true", "", nil, "mavenCentral()"},
		{"runner testng", jupiter, nil, "testng-engine"},
	} {
		m := described(c.facts)
		for jar := range strings.FieldsSeq(c.jars) {
			m.Classpath = append(m.Classpath, "/repository/"+jar+".jar")
		}
		got := m.junitWith(testLibraries{
			jupiter: m.hasArtifact("junit-jupiter-api"), junit4: strings.Contains(c.jars, four),
			jupiterEngine: m.hasArtifact("junit-jupiter-engine"), launcher: m.hasArtifact("junit-platform-launcher"),
		})
		if !slices.Equal(got.Runs, c.runs) || (got.Refusal == nil) != (c.advice == "") || !strings.Contains(fmt.Sprint(got.Refusal), c.advice) {
			t.Errorf("%s with %s: got %v, %v; want %v, %q", c.facts, c.jars, got.Runs, got.Refusal, c.runs, c.advice)
		}
	}
}

func TestWhetherTheBuildRunsTestNG(t *testing.T) {
	const onPlatform = "junit-platform-commons-1.9.3 junit-platform-launcher-1.9.3 "
	for _, c := range []struct {
		facts, jars string
		runs        bool
	}{
		{"runner surefire; runner-version 3.5.2", "", true},
		{"runner surefire; runner-version 3.5.2", onPlatform, false},
		{"runner surefire; runner-version 3.5.2", onPlatform + "testng-engine-1.0.6", true},
		{"runner surefire; runner-version 3.5.2; runner-dependency surefire-junit47", "", false},
		{"runner testng", "", true},
		{"runner junit4", "", false},
		{"runner platform; runner-version 9.3.1; exclude-engine testng", onPlatform + "testng-engine-1.0.6", false},
	} {
		m := described(c.facts)
		for jar := range strings.FieldsSeq("testng-7.5 " + c.jars) {
			m.Classpath = append(m.Classpath, "/repository/"+jar+".jar")
		}
		if got := m.junitWith(testLibraries{testNG: true, launcher: m.hasArtifact("junit-platform-launcher")}); got.TestNG != c.runs {
			t.Errorf("%s with %s: got %v", c.facts, c.jars, got.TestNG)
		}
	}
}

func TestTestsThatTheBuildLeavesOut(t *testing.T) {
	for facts, want := range map[string]string{
		"runner surefire":                                               "",
		"runner surefire; include **/*Tests.java":                       "shop.CartTest and 1 more, because it includes only **/*Tests.java\nadd <include>",
		"runner surefire; include *Tests, *Test":                        "",
		"runner surefire; include shop.*Test":                           "shop.tax.RateTest, because",
		"runner surefire; include %regex[.*Test.*]; exclude **/tax/**":  "shop.tax.RateTest, because it excludes **/tax/**",
		"runner surefire; include !Cart*":                               "shop.CartTest, because it excludes Cart*",
		"runner surefire; skipped true":                                 "it skips all tests",
		"runner platform; include **/*Test.class; exclude **/*$*.class": "",
		"runner platform; include shop/; include-name *Test":            "",
		"runner platform; include *Test.class":                          `include("**/*Test.class")`,
		"runner platform; include-name Cart*":                           "shop.tax.RateTest, because it includes only Cart*",
		"runner platform; exclude-name shop.tax.*":                      "shop.tax.RateTest, because it excludes",
		"runner platform; include-tag fast":                             "tagged fast",
		"runner platform; include-tag !slow":                            "",
	} {
		err := described(facts).Unrun([]string{"shop.CartTest", "shop.tax.RateTest"})
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", facts, err, want)
		}
	}
}

func TestJVMSettingsThatTheGuardAllows(t *testing.T) {
	m := described("jvm -Dmode=a b; jvm -javaagent:/a.jar; jvm -agentlib:jdwp=x; jvm -Xmx8g; jvm -XX:+UseG1GC; jvm -Xss4m; jvm --enable-preview; " +
		"jvm --add-opens; jvm java.base/java.lang=shop; jvm --add-opens=shop/shop.tax=ALL-UNNAMED; jvm --add-modules=shop; jvm --add-modules=jdk.incubator.vector; " +
		"jvm -Djava.io.tmpdir=target; jvm -Dcom.sun.management.jmxremote; jvm -Dlogs=/top/target; jvm -Dtoken=default; withheld -Dtoken; withheld TOKEN; " +
		"variable TZ=UTC; variable JAVA_TOOL_OPTIONS=-Xmx1g; variable LD_PRELOAD=x.so; variable DATA=/top/data; variable A=b")
	m.takeJVMSettings("/top")
	want := [][]string{
		{"-Dmode=a b", "-Xss4m", "--enable-preview", "--add-opens=java.base/java.lang=ALL-UNNAMED", "--add-modules=jdk.incubator.vector", "-Dclew.withheld=token"},
		{"-Dlogs=/top/target"},
		{"A=b", "TZ=UTC"},
	}
	if diff := cmp.Diff(want, [][]string{m.JVMArgs, m.PathProperties, m.Environment}); diff != "" {
		t.Error(diff)
	}
}

func TestToolchain(t *testing.T) {
	root := checkout(t, map[string]string{
		"21/release": `JAVA_VERSION="21.0.1"`, "21/bin/java": "", "21/bin/javac": "", "8/release": `JAVA_VERSION="1.8.0_402"`, "8/bin/java": "",
	})
	for facts, want := range map[string]string{
		"release 11": "17 11 [] ",
		"java ROOT/21/bin/java; release 21; javac --release=21": "21 21 [--release=21] ",
		"compiler-java ROOT/21/bin/java; release 21":            "21 21 [] ",
		"compiler-java ROOT/21/bin/java; release 17":            "17 17 [] ",
		"java ROOT/8/bin/java; javac --source=1.8":              "17 8 [--release=8] Clew cannot run on the build's toolchain",
		"no-toolchain none matches":                             "17 0 [] Clew cannot use the build's toolchain",
	} {
		m := described(strings.ReplaceAll(facts, "ROOT", root))
		m.chooseJDK(classpath.JDK{Version: 17})
		warning, _, _ := strings.Cut(m.toolchain.warning, ":")
		if got := fmt.Sprint(m.JDK.Version, m.Release, m.Javac, " ", warning); got != want {
			t.Errorf("%s: got %q, want %q", facts, got, want)
		}
	}
}
