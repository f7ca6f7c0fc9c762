package pipeline

import (
	"bytes"
	"cmp"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/project"
)

func openTestModule(t *testing.T, opts Options, spec project.Module) *module {
	t.Helper()
	java := javatest.Default(t)
	opts.Log = slog.New(slog.DiscardHandler)
	m, err := openModule(newRun(&opts), spec, classpath.JDK{Home: java.Home, Version: java.Version})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.close)
	return m
}

// eachOption visits the fields of a struct, and of the structs in it, but for those that are declared to have no effect.
func eachOption(v reflect.Value, name string, visit func(name string, field reflect.Value)) {
	if v.Kind() != reflect.Struct {
		visit(name, v)
		return
	}
	for i := range v.NumField() {
		if field := v.Type().Field(i); field.Tag.Get("json") != "-" {
			eachOption(v.Field(i), name+"."+field.Name, visit)
		}
	}
}

func TestTheBuildsJVMSettingsCountInTheDigest(t *testing.T) {
	digest := func(spec project.Module) string { return string(openTestModule(t, Options{}, spec).settingsDigest()) }
	here := project.Module{PathProperties: []string{"-Dlogs=/here"}}
	for _, spec := range []project.Module{{JVMArgs: []string{"-Dmode=a"}}, {Environment: []string{"MODE=a"}}, here} {
		if digest(spec) == digest(project.Module{}) {
			t.Errorf("%+v has no effect", spec)
		}
	}
	if digest(here) != digest(project.Module{PathProperties: []string{"-Dlogs=/there"}}) {
		t.Error("the digest depends on where the project is")
	}
}

// This fails for a new option that JSON drops: one that is not exported, or that has the name of another.
func TestEveryOptionCountsInTheDigest(t *testing.T) {
	m := openTestModule(t, Options{}, project.Module{})
	seen := map[string]string{string(m.settingsDigest()): "no option"}
	eachOption(reflect.ValueOf(m.opts).Elem(), "Options", func(name string, field reflect.Value) {
		switch kind := field.Kind(); {
		case !field.CanSet():
			t.Fatalf("%s is not exported, so the digest misses it", name)
		case kind == reflect.Bool:
			field.SetBool(true)
		case kind == reflect.String:
			field.SetString("x")
		case kind == reflect.Pointer:
			field.Set(reflect.New(field.Type().Elem()))
		case kind == reflect.Slice:
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		default:
			field.Set(reflect.ValueOf(4).Convert(field.Type()))
		}
		// These two count as the module has settled them.
		m.JUnit, m.Release = cmp.Or(m.opts.JUnit, 5), m.opts.Release
		digest := string(m.settingsDigest())
		if other, ok := seen[digest]; ok {
			t.Errorf("setting %s gives the same digest as setting %s", name, other)
		}
		seen[digest] = name
		field.SetZero()
	})
	if len(seen) < 40 {
		t.Errorf("only %d options were tried", len(seen))
	}
}

func TestDigestIgnoresTheMachineAndTheChoiceOfClasses(t *testing.T) {
	plain := openTestModule(t, Options{}, project.Module{})
	other := openTestModule(t, Options{
		Classpath: "/a", Output: "/b", Targets: []string{"C"}, Workers: 8, MaxMemory: 1, Stats: true, Accept: true, Incremental: true, JUnit: 5,
	}, project.Module{})
	if !bytes.Equal(plain.settingsDigest(), other.settingsDigest()) {
		t.Error("the digests differ")
	}
}

func TestAClassThatTestsMayNoLongerNameIsAChange(t *testing.T) {
	classes := t.TempDir()
	if err := os.WriteFile(filepath.Join(classes, "Part.class"), []byte("code"), 0o666); err != nil {
		t.Fatal(err)
	}
	// Both modules are open at once.
	named := openTestModule(t, Options{}, project.Module{Classpath: []string{classes}})
	hidden := openTestModule(t, Options{}, project.Module{Classpath: []string{t.TempDir()}, Runtime: []string{classes}})
	digest := func(m *module) string { return m.inputsOf(project.Target{}, []string{"Part"}, nil).Digest }
	if digest(named) == digest(hidden) {
		t.Error("the digests are equal")
	}
}
