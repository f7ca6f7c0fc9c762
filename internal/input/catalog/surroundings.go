package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

const (
	pathClass, fileClass           = "java/nio/file/Path", "java/io/File"
	executorClass, executorService = "java/util/concurrent/Executor", "java/util/concurrent/ExecutorService"
)

var (
	fileParameter      = regexp.MustCompile(`(?i)(file|path|filename|pathname|dir|directory|folder)$`)
	directoryParameter = regexp.MustCompile(`(?i)(dir|directory|folder|root|home|base)(path|name)?$`)
	extension          = regexp.MustCompile(`^\.[a-z0-9]{1,10}$`)
	fileName           = regexp.MustCompile(`^[\w-]+\.[a-z0-9]{1,10}$`)
	opener             = regexp.MustCompile(`^java/(io/(File(Reader|Writer|InputStream|OutputStream)?|PrintWriter|RandomAccessFile)\.<init>|nio/file/(Path\.of|Paths\.get))$`)
	plainName          = regexp.MustCompile(`^\w+$`)
)

// provided lists the generators of a class whose instances are a part of a test's surroundings, or returns nil.
func (c *catalog) provided(class string) []*input.Step {
	switch {
	case !c.options.Realistic:
	case class == executorClass || class == executorService:
		return []*input.Step{c.add(step.Provided(testcase.DirectExecutor, class))}
	case class == pathClass || class == fileClass:
		return c.temporaryFiles(class, false, "first", "second")
	}
	return nil
}

// withTemporaryFiles gives a parameter that stands for a file its own files, which are named after it.
func (c *catalog) withTemporaryFiles(t *input.Type, m lookup.Method, param int) *input.Type {
	class, steering := t.Java.ClassName(), &c.options.Steering
	if !c.options.Realistic || class != pathClass && class != fileClass && class != stringClass ||
		!c.isShared(t) || len(steering.Factories[class])+len(steering.Values[t.Desc]) > 0 {
		return t
	}
	name := "file" + strconv.Itoa(param+1)
	params, _, _ := classfile.ParseDescriptor(m.Desc) // It has been read once already.
	if names := m.ParamNames(); len(names) == len(params) && plainName.MatchString(names[param]) {
		name = names[param]
	}
	if class == stringClass && !(c.InSubject(m.Owner) && fileParameter.MatchString(name) && opensByName(m, name)) {
		return t
	}
	own := c.customObject(t.Java, c.temporaryFiles(class, directoryParameter.MatchString(name), name)...)
	own.NonNull = t.NonNull
	return own
}

// opensByName reports whether a method's parameter of some name may be a whole path that its class makes a file of.
// A "fileName" is only the last part of one where the class joins names, unless the method itself opens a path.
func opensByName(m lookup.Method, parameter string) bool {
	uses := func(methods ...*classfile.Method) (opens, joins bool) {
		for _, method := range methods {
			for _, in := range lookup.Instructions(method) {
				callee, err := m.Owner.Pool.Member(int(in.A))
				if err != nil || in.Op < classfile.OpInvokevirtual || in.Op > classfile.OpInvokeinterface {
					continue
				}
				joins = joins || callee.Class == pathClass && callee.Name == "resolve" ||
					callee.Class == fileClass && strings.HasSuffix(callee.Desc, ";"+testcase.StringType+")V")
				opens = opens || strings.HasPrefix(callee.Desc, "("+testcase.StringType) && opener.MatchString(callee.Class+"."+callee.Name)
			}
		}
		return opens, joins
	}
	opens, joins := uses(m.Method)
	if !opens {
		opens, joins = uses(m.Owner.Methods...)
	}
	return opens && !(joins && strings.HasSuffix(strings.ToLower(parameter), "name"))
}

// temporaryFiles lists the ways for a path in the test's directory to be. The subject's constants suggest extensions,
// and names for the file in a directory.
func (c *catalog) temporaryFiles(class string, isDirectory bool, stems ...string) []*input.Step {
	extensions, children := []string{".txt"}, []string(nil)
	for _, word := range c.words() {
		if extension.MatchString(word) {
			extensions = append(extensions, word)
		} else if fileName.MatchString(word) {
			children = append(children, word)
		}
	}
	var files []string
	for _, suffix := range extensions {
		children = append(children, "a"+suffix)
		for _, stem := range stems {
			files = append(files, stem+suffix)
		}
	}
	text, missing := c.nonNull(javatype.ClassType(stringClass)), files
	if isDirectory {
		missing = stems
	}
	provide := func(what string, params ...*input.Type) *input.Step {
		s := step.Provided(what, class, params...)
		s.Names = []string{"text"}
		return c.add(s)
	}
	steps := []*input.Step{
		provide(testcase.MissingFile, c.oneOf(missing)), provide(testcase.TextFile, c.oneOf(files), text),
		provide(testcase.Directory, c.oneOf(stems)), provide(testcase.Directory, c.oneOf(stems), c.oneOf(children), text),
	}
	if isDirectory {
		steps = []*input.Step{steps[2], steps[3], steps[0], steps[1]}
	}
	// A test passes a directory for a file, or the reverse, only where nothing else will do.
	const oddity = 12
	for _, s := range steps[len(steps)-2:] {
		if s.Member.Name != testcase.MissingFile {
			s.Size, s.Rare = s.Size+oddity, true
		}
	}
	return steps
}

// words returns the subject's strings.
func (c *catalog) words() (words []string) {
	for _, word := range c.space.Dictionary.Words {
		words = append(words, testcase.Value{Text: (&input.Node{Values: word}).Text()}.Name())
	}
	return words
}

// oneOf returns the type of a string that is one of some words.
func (c *catalog) oneOf(words []string) *input.Type {
	t := customLiteral(c.typeOf(javatype.ClassType(stringClass)))
	for _, word := range words {
		t.Words = append(t.Words, input.Chars(testcase.Text(word).Text))
	}
	return t
}

// addStandardInput lets the tests of the static methods that read System.in choose what it holds. A Scanner runs on the
// JVM, where the solver cannot help, so the texts are a few numbers and the subject's own words.
func (c *catalog) addStandardInput() {
	if !c.options.Realistic {
		return
	}
	var texts *input.Type
	for _, t := range c.targets {
		if !t.Step.Member.Static || !readsStandardInput(c.Class(t.Class()), t.Method, map[*classfile.Method]bool{}) {
			continue
		}
		if texts == nil {
			lines := []string{"1\n", "2\n", "text\n", "", "0\n", "-1\n", "1\n2\n3\n", "3\n2\n1\n0\n"}
			for _, n := range c.space.Dictionary.Integers {
				lines = append(lines, fmt.Sprintln(n), fmt.Sprintln(n+1))
			}
			for _, word := range slices.DeleteFunc(c.words(), func(word string) bool { return !plainName.MatchString(word) }) {
				lines = append(lines, word+"\n", word+"\n1\n2\n")
			}
			texts = c.oneOf(lines)
		}
		const class = "java/io/InputStream"
		step.Prepared(t.Step, c.customObject(javatype.ClassType(class), c.add(step.Provided(testcase.StandardInput, class, texts))))
	}
}

// readsStandardInput reports whether a method names System.in, itself or through others of its class.
func readsStandardInput(class *classfile.Class, m *classfile.Method, seen map[*classfile.Method]bool) bool {
	if class == nil || m == nil || seen[m] {
		return false
	}
	seen[m] = true
	return slices.ContainsFunc(lookup.Instructions(m), func(in classfile.Instr) bool {
		if in.Op != classfile.OpGetstatic && (in.Op < classfile.OpInvokevirtual || in.Op > classfile.OpInvokestatic) {
			return false
		}
		used, err := class.Pool.Member(int(in.A))
		return err == nil && (used.Class == "java/lang/System" && used.Name == "in" ||
			used.Class == class.Name && readsStandardInput(class, class.Method(used.Name, used.Desc), seen))
	})
}
