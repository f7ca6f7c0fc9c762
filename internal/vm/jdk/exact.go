package jdk

import (
	"slices"
	"strings"

	"clew/internal/vm"
)

// Exactness declares what a proof may rest on: the intrinsics and comparisons here, and the fields in exact_fields.go.
// TestDeclarationsAgreeWithTheJVM, in package vm, fails for a declaration that it has not compared with a JVM.
//
// Leave out an intrinsic that skips a check, makes a value up, or depends on what the JVM has done before.
func Exactness() vm.Exactness {
	d := declarations{}
	d.objects()
	d.classes()
	d.numbers()
	d.texts()
	d.tables()
	d.concurrency()
	d.output()
	d.comparisons()
	d.constants()
	d.internals()
	return vm.Exactness(d)
}

type declarations vm.Exactness

// add declares several keys, whose ends are separated by spaces.
func (d declarations) add(prefix, ends string) { d.addIf(nil, prefix, ends) }

func (d declarations) addIf(condition vm.Condition, prefix, ends string) {
	for end := range strings.FieldsSeq(ends) {
		d[prefix+end] = condition
	}
}

const stringType = "Ljava/lang/String;"

func (d declarations) objects() {
	d.add("java/lang/", `Object.<init> Object.clone System.arraycopy reflect/Array.get reflect/Array.set reflect/Array.getLength
		Throwable.fillInStackTrace()Ljava/lang/Throwable; Throwable.getMessage
		NullPointerException.fillInStackTrace
		invoke/LambdaMetafactory.metafactory invoke/LambdaMetafactory.altMetafactory invoke/StringConcatFactory.makeConcatWithConstants
		runtime/ObjectMethods.bootstrap runtime/SwitchBootstraps.typeSwitch runtime/SwitchBootstraps.enumSwitch`)
	d.add("", vm.StringSwitch+" java/util/Arrays.fill jdk/internal/util/ArraysSupport.vectorizedMismatch")
	d.addIf(isNotConsole, "java/lang/", "Object.getClass")
	d.addIf(hasElements, "java/lang/", "reflect/Array.newArray")
	// An identity hash varies, and says so, but for its use as a place in a table.
	d.addIf(hasOwnIdentity, "java/", "lang/Object.hashCode lang/Enum.hashCode util/IdentityHashMap.hash")
}

func isNotConsole(m *vm.Machine, args []vm.Value) string {
	if slices.ContainsFunc(args, func(v vm.Value) bool { return m.IsConsole(v.Bits) }) {
		return vm.ConsoleState
	}
	return ""
}

func hasOwnIdentity(m *vm.Machine, args []vm.Value) string { return m.WhyIdentityVaries(args[0].Bits) }

// hasElements rules out the element types that a JVM refuses.
func hasElements(m *vm.Machine, args []vm.Value) string {
	const maxDimensions = 255
	if o := m.Object(args[0].Bits); o != nil && (o.Mirrors.Primitive == 'V' || strings.Count(o.Mirrors.Name, "[") >= maxDimensions) {
		return "reflection"
	}
	return ""
}

func (d declarations) classes() {
	d.addIf(hasClassFile, "java/lang/Class.", `getName getSimpleName getCanonicalName getModifiers getEnumConstantsShared
		getInterfaces()[Ljava/lang/Class; getDeclaringClass getPackageName isMemberClass isLocalClass isAnonymousClass isRecord`)
	d.add("java/lang/Class.", "isArray isPrimitive isInterface getSuperclass isAssignableFrom")
	d.addIf(isNotConsole, "java/lang/Class.", "isInstance")
	d.addIf(isOwnAssertionStatus, "java/lang/Class.", "desiredAssertionStatus")
}

// hasClassFile rules out the class of a lambda, which each JVM makes in its own way.
func hasClassFile(m *vm.Machine, args []vm.Value) string {
	c := m.Object(args[0].Bits).Mirrors
	for c.Elem != nil {
		c = c.Elem
	}
	if c.File == nil && c.Primitive == 0 {
		return "the class of a lambda"
	}
	return ""
}

// isOwnAssertionStatus admits the question that -ea answers.
func isOwnAssertionStatus(m *vm.Machine, args []vm.Value) string {
	if c := m.Object(args[0].Bits).Mirrors; c.File == nil || m.InJDK(c) {
		return "the JVM's options for assertions"
	}
	return ""
}

func (d declarations) numbers() {
	for _, class := range []string{"java/lang/Math.", "java/lang/StrictMath."} {
		d.add(class, "sqrt floor ceil rint round abs min max")
	}
	d.add("java/lang/", `Math.pow Boolean.valueOf Byte.valueOf Short.valueOf Character.valueOf Integer.valueOf Long.valueOf
		Float.floatToIntBits Float.floatToRawIntBits Float.intBitsToFloat Float.toString Float.parseFloat
		Double.doubleToLongBits Double.doubleToRawLongBits Double.longBitsToDouble Double.toString Double.parseDouble
		Integer.toString Integer.toUnsignedString0 Integer.parseInt Long.toString Long.toUnsignedString0 Long.parseLong`)
	// A generator that has no seed says so when it is drawn from.
	d.add("java/util/", "Random.<init>()V Random.next SplittableRandom.nextSeed")
}

func (d declarations) texts() {
	d.add("java/lang/Character.", `isDigit isLetter isAlphabetic isLetterOrDigit isUpperCase isLowerCase isSpaceChar isWhitespace
		toUpperCase toLowerCase getNumericValue digit isHighSurrogate isLowSurrogate isSurrogate isISOControl`)
	d.add(stringClass+".", `length charAt equals hashCode intern toCharArray substring toLowerCase toUpperCase indexOf lastIndexOf
		startsWith endsWith equalsIgnoreCase compareTo contains replace concat trim strip stripLeading stripTrailing isBlank
		split>indexOf formatted format(`+stringType+"[Ljava/lang/Object;)"+stringType)
	d.add("java/lang/StringUTF16.", "getChar putChar getChars toBytes compareTo compareToCI")
	d.add(builderClass+".", "<init> append ensureCapacityInternal ensureCapacitySameCoder")
	d.add("java/", "lang/StringBuilder.toString lang/StringBuffer.toString nio/charset/Charset.lookup")
	d.add("java/util/regex/Pattern", `.<init> $CharProperty.match>is $BmpCharProperty.match>is
		$CharPropertyGreedy.match>is $BmpCharPropertyGreedy.match>is`)
}

func (d declarations) tables() {
	const computes = "computeIfAbsent computeIfPresent compute merge "
	for class, methods := range map[string]string{
		hashMapClass: computes + "getNode putVal removeNode", hashMapClass + "$TreeNode": "find putTreeVal",
		concurrentMapClass:                    computes + "get putVal replaceNode",
		"java/util/Hashtable":                 computes + "containsKey get put addEntry remove putIfAbsent replace",
		"java/util/ImmutableCollections$SetN": "probe", "java/util/ImmutableCollections$MapN": "probe",
	} {
		for method := range strings.FieldsSeq(methods) {
			d.add(class+"."+method, ">hashCode >equals >==")
		}
	}
	d.add(hashMapClass, `.hash .comparableClassFor .compareComparables>compareTo .forEach .replaceAll .containsValue .keysToArray
		.valuesToArray $KeySet.forEach $Values.forEach $EntrySet.forEach $HashIterator.<init> $HashMapSpliterator.<init>`)
	d.add(concurrentMapClass, `.forEach(Ljava/util/function/BiConsumer;)V .containsValue .replaceAll .toString $KeySetView.iterator $KeySetView.forEach
		$ValuesView.iterator $ValuesView.forEach $ValuesView.spliterator $EntrySetView.iterator $EntrySetView.forEach`)
	d.add("java/util/Hashtable", ".forEach .replaceAll .contains $Enumerator.<init>")
}

func (d declarations) concurrency() {
	// The JDK's own code gives these offsets that it has had from the same model.
	d.add("jdk/internal/misc/Unsafe.", `getIntVolatile getLongVolatile getReferenceVolatile putReferenceVolatile
		compareAndSetInt compareAndSetLong compareAndSetReference compareAndExchangeInt compareAndExchangeLong storeFence
		getByte putByte getChar getShort putShort getInt putInt getLong putLong`)
	d.add(varHandleClass+".<polymorphic>", `get set getVolatile setVolatile setRelease getAndSet getOpaque getAndAdd compareAndSet compareAndExchange weakCompareAndSet`)
	d.add("jdk/internal/access/SharedSecrets.", "getJavaLangAccess")
	d.addIf(isForALock, "java/lang/Thread.", "currentThread")
}

// isForALock admits the callers that use the current thread only to record who owns a lock.
func isForALock(m *vm.Machine, _ []vm.Value) string {
	if caller, _ := m.Caller(0); caller != nil && strings.HasPrefix(caller.Class.Name, "java/util/concurrent/locks/Reentrant") {
		return ""
	}
	return "the state of the thread"
}

// output rests on what a proof takes for granted: that the console and the handlers of a logger do not throw.
func (d declarations) output() {
	d.add(printStream+".", "print println flush write(I)V append(C)L"+printStream+";")
	for _, method := range []string{".printf", ".format"} {
		d.add(printStream+method, "("+stringType+"[Ljava/lang/Object;)L"+printStream+";")
	}
	d.addIf(printsNoNull, printStream, ".print(Ljava/lang/Object;)V")
	d.addIf(callsNoUserCode, "java/lang/Throwable", ".printStackTrace()V")
	d.add(loggerClass+".", "getLogger("+stringType+")L"+loggerClass+"; getGlobal")
	for _, rest := range []string{"", "Ljava/lang/Object;", "Ljava/lang/Throwable;"} {
		d.addIf(callsNoUserCode, loggerClass, ".log(Ljava/util/logging/Level;"+stringType+rest+")V")
	}
}

// printsNoNull is for print, which unlike println throws if a toString gives null.
func printsNoNull(m *vm.Machine, args []vm.Value) string {
	if o := m.Object(args[1].Bits); o != nil && m.IsConsole(args[0].Bits) && overrides(m, o.Class, vm.ObjectClass, "toString", "()"+stringType) {
		return "output to the console that may throw"
	}
	return ""
}

func overrides(m *vm.Machine, c *vm.Class, owner, name, desc string) bool {
	return !m.InJDK(m.Select(c, m.Method(m.Class(owner), name, desc)).Class)
}

// callsNoUserCode is for an intrinsic that drops what a JVM would print.
func callsNoUserCode(m *vm.Machine, args []vm.Value) string {
	for _, v := range args {
		switch o := m.Object(v.Bits); {
		case o == nil || isPlain(m, o) || o.Class.Name == loggerClass || o.Class.Name == "java/util/logging/Level":
		case !o.Class.Is("java/lang/Throwable"):
			return "the text of a logged object"
		case !printsPlainly(m, v.Bits):
			return "the message of a printed exception"
		}
	}
	return ""
}

// printsPlainly reports whether only the JDK's code runs to print an exception and its causes.
func printsPlainly(m *vm.Machine, exception uint64) bool {
	const throwable = "java/lang/Throwable"
	field := func(ref uint64, name string) uint64 {
		return m.Object(ref).Data[m.Field(m.Class(throwable), name, "").Slot]
	}
	for seen := []uint64{0}; !slices.Contains(seen, exception); exception = field(exception, "cause") {
		seen = append(seen, exception)
		c := m.Object(exception).Class
		for _, name := range []string{"toString", "getMessage", "getLocalizedMessage"} {
			if overrides(m, c, throwable, name, "()"+stringType) {
				return false
			}
		}
		suppressed := m.Object(field(exception, "suppressedExceptions"))
		if overrides(m, c, throwable, "getCause", "()L"+throwable+";") || suppressed != nil && suppressed.Class.Name == "java/util/ArrayList" {
			return false
		}
	}
	return true
}

func (d declarations) comparisons() {
	d.add("java/", "lang/== util/== util/concurrent/== util/concurrent/atomic/== util/regex/== math/== time/== nio/==")
	d.add("sun/", "util/locale/==")
	d.add("java/", `util/Objects.equals>== util/Objects.deepEquals>== util/Arrays.deepEquals>== lang/String.equalsIgnoreCase>==
		util/HashMap.containsValue>== util/LinkedHashMap.containsValue>== util/HashMap.replace>==
		util/concurrent/ConcurrentHashMap.containsValue>==`)
}
