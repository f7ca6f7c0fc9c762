package jdk

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"clew/internal/testcase"
	"clew/internal/vm"
)

// Printed is what has gone to a standard stream.
type Printed struct {
	bytes []byte
	// unsteady says that it holds a stack trace, or more than a test would assert.
	unsteady bool
}

// Text returns the output with \n for each \r\n. It fails if a test should not assert it.
func (p *Printed) Text() (text string, ok bool) {
	return strings.ReplaceAll(string(p.bytes), "\r\n", "\n"), !p.unsteady && utf8.Valid(p.bytes)
}

// outputIntrinsics replace those of console.go, which discard what is printed.
func outputIntrinsics() vm.Intrinsics {
	const formatted = "(" + stringType + "[" + objectType + ")L"
	table := vm.Intrinsics{}
	for key := range consoleIntrinsics() {
		if strings.HasPrefix(key, printStream) {
			table[key] = printOnConsole
		}
	}
	// Formatter needs the module system, and String.format does not.
	for _, class := range []string{printStream, "java/io/PrintWriter"} {
		each(table, class+".", "printf format", formatted+class+";", func(m *vm.Machine, a []vm.Value) vm.Value {
			this, text := a[0], m.CallNamed(stringClass, "format", formatted+stringClass+";", a[1], a[2])
			if m.Thrown() == nil {
				m.CallNamed(class, "print", "("+stringType+")V", this, text)
			}
			return this
		})
	}
	for _, name := range []string{"In", "Out", "Err"} {
		table[systemClass+".set"+name] = func(m *vm.Machine, a []vm.Value) vm.Value {
			setStatic(m, m.Class(systemClass), strings.ToLower(name), a[0])
			return vm.Value{}
		}
	}
	// What the JDK writes or reads in the default charset is mostly ASCII. The replays, which change that charset, show where it is not.
	table["java/nio/charset/Charset.defaultCharset"] = func(m *vm.Machine, _ []vm.Value) vm.Value {
		if m.CalledFromOutside() {
			m.VaryWithMachine()
		}
		return m.Get(m.Static(m.Class("java/nio/charset/StandardCharsets"), "UTF_8"))
	}
	table["java/util/Scanner.useLocale"] = useEnglish
	table["java/util/Locale.getDefault"] = func(m *vm.Machine, a []vm.Value) vm.Value {
		if caller, _ := m.Caller(0); caller != nil && caller.Class.Name == "java/util/Scanner" {
			return m.Get(m.Static(m.Class("java/util/Locale"), "US"))
		}
		return defaultLocale(m, a)
	}
	table[systemClass+".<clinit>"] = func(m *vm.Machine, _ []vm.Value) vm.Value {
		bootSystem(m, nil)
		setStatic(m, m.Class(systemClass), "err", reference(m.Blank(m.Class(printStream))))
		return vm.Value{}
	}
	return table
}

// printOnConsole serves every method that writes to a PrintStream. The two standard streams are blank instances.
func printOnConsole(m *vm.Machine, args []vm.Value) vm.Value {
	this, method := args[0], m.IntrinsicInProgress()
	if m.GetField(this.Bits, "charOut").Bits != 0 {
		return m.Decline()
	}
	if method.Name == "close" {
		m.Refuse("closing a standard stream")
	}
	bytes, known := printedBy(m, method, args[1:])
	if m.Thrown() != nil {
		return this
	}
	p := &surroundings(m).Err
	if this.Bits == console(m).Bits {
		p = &surroundings(m).Out
	}
	caller, _ := m.Caller(0)
	p.unsteady = p.unsteady || !known || len(p.bytes)+len(bytes) > testcase.MaxStringLength ||
		caller != nil && strings.HasPrefix(caller.Class.Name, "java/lang/Throwable")
	if !p.unsteady {
		p.bytes = append(p.bytes, bytes...)
	}
	return this
}

// printedBy returns what a method of PrintStream writes in UTF-8, if that is known.
func printedBy(m *vm.Machine, method *vm.Method, args []vm.Value) (bytes []byte, known bool) {
	var text vm.Text
	switch params := strings.Join(method.Params, ""); {
	case params == "":
	case method.Name == "write" && params == "I":
		return []byte{byte(args[0].Bits)}, true
	case method.Name == "write":
		return byteRange(m, args), true
	case len(args) > 1:
		return nil, false
	case params == "[C":
		if chars := m.Deref(args[0]); chars != nil {
			for _, c := range chars.Data {
				text.Chars = append(text.Chars, uint16(c))
			}
		}
	default:
		text = m.Format(params, vm.Value{Bits: args[0].Bits})
	}
	for _, r := range utf16.Decode(text.Chars) {
		if r == utf8.RuneError {
			return nil, false
		}
		bytes = utf8.AppendRune(bytes, r)
	}
	if method.Name == "println" {
		bytes = append(bytes, '\n')
	}
	return bytes, true
}

// byteRange returns the bytes that the arguments of write(byte[]) or write(byte[], int, int) stand for. It may throw.
func byteRange(m *vm.Machine, args []vm.Value) (bytes []byte) {
	array := m.Deref(args[0])
	if array == nil {
		return nil
	}
	from, count := 0, len(array.Data)
	if len(args) > 1 {
		from, count = int(int32(args[1].Bits)), int(int32(args[2].Bits))
	}
	if from < 0 || count < 0 || from+count > len(array.Data) {
		m.ThrowVaguely("java/lang/IndexOutOfBoundsException")
		return nil
	}
	m.Charge(count)
	for _, b := range array.Data[from : from+count] {
		bytes = append(bytes, byte(b))
	}
	return bytes
}

// SetStandardInput makes System.in read a text of ASCII.
func SetStandardInput(m *vm.Machine, text vm.Value) (stream vm.Value) {
	stream = construct(m, byteInput, "([B)V", asciiBytes(m, text))
	m.CallNamed(systemClass, "setIn", "(Ljava/io/InputStream;)V", stream)
	return stream
}

// useEnglish gives a new Scanner the symbols of an English locale, which its own code would get through the module system.
// The replays in other locales show where that matters.
func useEnglish(m *vm.Machine, args []vm.Value) vm.Value {
	scanner := args[0]
	if m.CalledFromOutside() {
		m.Refuse("a Scanner for a locale of its own")
	}
	m.SetField(scanner.Bits, "locale", args[1]) // The fields start with the English symbols.
	return scanner
}
