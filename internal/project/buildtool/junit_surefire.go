package buildtool

import (
	"fmt"
	"slices"
	"strings"
)

// The rules here are those of createProviders and JUnitPlatformProviderInfo in Surefire's AbstractSurefireMojo.

// providerArtifacts are the providers that a POM can name as dependencies of the plugin. Surefire then uses those, and no other.
var providerArtifacts = map[string]string{
	"surefire-junit3": "junit3", "surefire-junit4": junit4, "surefire-junit47": junit4, "surefire-testng": testNG,
	"surefire-junit-platform": platform, "junit-platform-surefire-provider": platform,
}

func (r runner) namedProviders() (providers []string) {
	for _, artifact := range r.dependencies {
		if provider := providerArtifacts[artifact]; provider != "" {
			providers = append(providers, provider)
		}
	}
	return providers
}

// fetchesEngine reports whether Surefire is 3.0.0-M4 or later. It then adds Jupiter's engine and launcher, in the version of its API.
func (r runner) fetchesEngine() bool { return !isBefore(r.version, 3, 0, 0, 4) }

func (r runner) namesEngine() bool {
	return slices.ContainsFunc(r.dependencies, func(artifact string) bool { return strings.HasSuffix(artifact, "-engine") })
}

func (m Module) hasArtifact(artifact string) bool { return versionOf(artifact, m.Classpath) != "" }

// providers returns those that Surefire uses.
func (m Module) providers() []string {
	r := m.runner
	switch named := r.namedProviders(); {
	case len(named) > 0:
		return named
	case r.fetchesEngine() && (m.hasArtifact("junit-platform-commons") || r.namesEngine()) && !m.hasArtifact("junit-platform-runner"):
		return []string{platform}
	case m.hasArtifact("testng"):
		return []string{testNG}
	case !r.fetchesEngine() && !isBefore(r.version, 2, 22) && m.hasArtifact("junit-platform-engine"):
		return []string{platform}
	}
	return []string{junit4}
}

// surefireRuns reports whether Surefire would run tests for Jupiter, and for JUnit 4.
func (m Module) surefireRuns(has testLibraries) (five, four bool) {
	r, providers := m.runner, m.providers()
	if slices.Contains(providers, platform) && !m.outgrowsSurefire() {
		fetches := r.fetchesEngine() && !r.namesEngine() && has.jupiter && !has.jupiterEngine
		five = r.allows("junit-jupiter") && (fetches || has.jupiterEngine || slices.Contains(r.dependencies, "junit-jupiter-engine"))
		four = r.allows("junit-vintage") && (fetches || has.vintageEngine || slices.Contains(r.dependencies, "junit-vintage-engine"))
	}
	// TestNG runs JUnit 4's tests too.
	return five, four || slices.Contains(providers, junit4) || slices.Contains(providers, testNG)
}

// outgrowsSurefire reports whether the module's JUnit Platform is too new for the launcher that an old Surefire brings.
func (m Module) outgrowsSurefire() bool {
	return !m.runner.fetchesEngine() && !isBefore(m.jupiterVersion(), 5, 12) && !m.hasArtifact("junit-platform-launcher")
}

// surefireAdvice returns why Surefire runs none of Clew's tests, and what to add to the POM. That keeps the tests that the module has running.
func (m Module) surefireAdvice(has testLibraries) (cause, addition string) {
	r, providers := m.runner, m.providers()
	dependency := func(group, artifact, version string) string {
		return fmt.Sprintf("in <dependencies>: <dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><scope>test</scope></dependency>", group, artifact, version)
	}
	const plugin = "in <build><plugins>: <plugin><artifactId>maven-surefire-plugin</artifactId><version>" + advisedSurefire + "</version></plugin>"
	onPlatform := slices.Contains(providers, platform)
	hasJUnit3 := m.hasArtifact("junit") && !has.junit4
	isHeldBack := len(r.namedProviders()) > 0 || m.hasArtifact("testng") || hasJUnit3 || m.hasArtifact("junit-platform-runner")
	switch {
	case !onPlatform && isHeldBack:
		return "Surefire runs its tests without the JUnit Platform, and it has no JUnit 4", dependency("junit", "junit", advisedJUnit4)
	case !has.jupiter && !has.junit4:
		addition = dependency("org.junit.jupiter", "junit-jupiter", m.jupiterVersion())
	case !has.jupiter && !has.vintageEngine:
		cause = "Surefire uses the JUnit Platform, and has no engine for JUnit 4"
		addition = dependency("org.junit.vintage", "junit-vintage-engine", m.jupiterVersion())
	case has.jupiter && !has.jupiterEngine && (r.namesEngine() || len(r.namedProviders()) > 0):
		cause = "Surefire lacks Jupiter's engine"
		addition = dependency("org.junit.jupiter", "junit-jupiter-engine", m.jupiterVersion())
	default:
		return fmt.Sprintf("Surefire %s does not run its tests for JUnit %s", r.version, m.jupiterVersion()), plugin
	}
	if !r.fetchesEngine() && len(r.namedProviders()) == 0 {
		addition += "\n" + plugin
	}
	return cause, addition
}
