package format

import "regexp"

// A mavenFormatter is a plugin with a goal that rewrites sources.
type mavenFormatter struct {
	name string
	// plugin is as group:artifact.
	plugin, goal string
	// confine has the parameters that keep the goal to Clew's files. They replace those of the POM, which a property on the
	// command line could not do.
	confine map[string]parameter
	// sets, if given instead, names a list of elements that each have a basedir and includes, as the plugin itself has.
	// Each keeps those of Clew's files that it includes.
	sets string
	// addsHeader says that it always brings a header of its own.
	addsHeader bool
	// failure matches what it logs of a failure, if Maven then succeeds all the same.
	failure *regexp.Regexp
}

// mavenFormatters run in this order.
var mavenFormatters = []mavenFormatter{
	{name: "license-maven-plugin", plugin: "com.mycila:license-maven-plugin", goal: "format", sets: "licenseSets", addsHeader: true},
	{
		name: "spring-javaformat", plugin: "io.spring.javaformat:spring-javaformat-maven-plugin", goal: "apply",
		confine: map[string]parameter{"sourceDirectories": directoryList, "testSourceDirectories": directoryList, "includes": relativePaths},
	},
	{name: "fmt-maven-plugin", plugin: "com.spotify.fmt:fmt-maven-plugin", goal: "format", confine: fmtParameters},
	{name: "fmt-maven-plugin", plugin: "com.coveo:fmt-maven-plugin", goal: "format", confine: fmtParameters},
	{
		name: "formatter-maven-plugin", plugin: "net.revelc.code.formatter:formatter-maven-plugin", goal: "format",
		failure: regexp.MustCompile(`Processed \d+ files .* Failed: [1-9]`),
		confine: map[string]parameter{"directories": directoryList, "includes": relativePaths},
	},
	{
		name: "impsort", plugin: "net.revelc.code:impsort-maven-plugin", goal: "sort",
		confine: map[string]parameter{"directories": directoryList, "includes": relativePaths},
	},
	{name: "Spotless", plugin: "com.diffplug.spotless:spotless-maven-plugin", goal: "apply", confine: map[string]parameter{"filePatterns": pathPattern}},
}

var fmtParameters = map[string]parameter{"filesPathPattern": pathPattern, "filesNamePattern": namePattern}

// A gradleFormatter is a plugin whose tasks take their files from a property called source or target.
type gradleFormatter struct {
	name string
	// check is a task by which the plugin is known, and apply the one that rewrites the tests.
	check, apply string
	// javaPackage has the classes of its tasks.
	javaPackage string
}

var gradleFormatters = []gradleFormatter{
	{name: "spring-javaformat", check: "checkFormatTest", apply: "formatTest", javaPackage: "io.spring.javaformat"},
	{name: "Spotless", check: "spotlessCheck", apply: "spotlessApply", javaPackage: "com.diffplug.gradle.spotless"},
}

// headerChecks are the Maven plugins and the Gradle tasks that may insist on a header, and that Clew cannot ask to add it.
var headerChecks = []string{
	"org.apache.rat:apache-rat-plugin", "rat",
	"org.apache.maven.plugins:maven-checkstyle-plugin", "checkstyleTest",
	"org.codehaus.mojo:license-maven-plugin", "licenseTest",
}
