package buildtool

// gradleRuns reports whether the test task would run tests for Jupiter, and for JUnit 4.
func (m Module) gradleRuns(has testLibraries) (five, four bool) {
	switch r := m.runner; r.name {
	case junit4:
		return false, true
	case testNG:
		return false, false
	case platform:
		launches := has.launcher || isBefore(r.version, 9) // Until then Gradle brought its own.
		return launches && has.jupiterEngine && r.allows("junit-jupiter"), launches && has.vintageEngine && r.allows("junit-vintage")
	}
	return true, true
}

// gradleAdvice returns why the test task runs none of Clew's tests, and lines for the end of the build script.
// They are both Groovy and Kotlin, and keep the tests that the module has running.
func (m Module) gradleAdvice(has testLibraries) (cause, addition string) {
	if m.noRepository {
		addition = "repositories { mavenCentral() }\n"
	}
	addition += "dependencies {\n"
	add := func(configuration, dependency string) { addition += "    " + configuration + "(" + dependency + ")\n" }
	add("testImplementation", `platform("org.junit:junit-bom:`+m.jupiterVersion()+`")`)
	switch {
	case has.jupiter && !has.jupiterEngine:
		cause = "its test task lacks Jupiter's engine"
		add("testRuntimeOnly", `"org.junit.jupiter:junit-jupiter-engine"`)
	case !has.jupiter && !has.junit4:
		add("testImplementation", `"org.junit.jupiter:junit-jupiter"`)
	}
	hasJUnit3 := !has.junit4 && m.runner.name == junit4 && versionOf("junit", m.Classpath) != ""
	if has.junit4 && !has.jupiter && !has.vintageEngine || hasJUnit3 {
		cause = "its test task uses the JUnit Platform, and has no engine for JUnit 4"
		add("testRuntimeOnly", `"org.junit.vintage:junit-vintage-engine"`)
	}
	if cause == "" {
		cause = "its test task lacks the JUnit Platform's launcher"
	}
	add("testRuntimeOnly", `"org.junit.platform:junit-platform-launcher"`)
	switch m.runner.name {
	case platform:
		return cause, addition + "}"
	case testNG:
		cause = "its test task runs only TestNG"
		add("testRuntimeOnly", `"org.junit.support:testng-engine:`+advisedTestNGEngine+`"`)
	default:
		cause = "it has JUnit 5, but its test task runs only JUnit 4"
	}
	return cause, addition + "}\ntasks.test { useJUnitPlatform() }"
}
