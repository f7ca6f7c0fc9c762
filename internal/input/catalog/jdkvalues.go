package catalog

import (
	"path"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/plausible"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// A realistic Space makes the JDK's types beyond the common ones too, as far as that touches nothing outside the heap.

// furtherRecipes adds to [recipes], and overrides it. These types' other constructors and factories reach outside, refuse
// nearly everything, or are hard to read.
var furtherRecipes = map[string][]string{
	"java/sql/Time": {".<init>(J)"},

	"java/net/URL":               {"java/net/URI.toURL()"},
	"java/net/InetAddress":       {".getLoopbackAddress()"},
	"java/net/SocketAddress":     {"java/net/InetSocketAddress"},
	"java/net/InetSocketAddress": {".createUnresolved(Ljava/lang/String;I) example.com|example.org 1..65535"},
	"java/net/HttpCookie":        {".<init>(Ljava/lang/String;Ljava/lang/String;) session|theme !"},
	"java/net/Proxy":             {".NO_PROXY"},

	"java/lang/Runtime$Version":              {".parse(Ljava/lang/String;) 17.0.2|21"},
	"java/util/UUID":                         {".fromString(Ljava/lang/String;) " + plausible.UUIDs},
	"java/time/OffsetTime":                   {".of(Ljava/time/LocalTime;Ljava/time/ZoneOffset;) ! !"},
	"java/util/logging/Level":                {".INFO", ".WARNING", ".SEVERE", ".FINE"},
	"java/util/logging/LogRecord":            {".<init>(Ljava/util/logging/Level;Ljava/lang/String;) ! !"},
	"java/util/regex/Matcher":                {"java/util/regex/Pattern.matcher(Ljava/lang/CharSequence;) ! !"},
	"java/util/concurrent/locks/Lock":        {"java/util/concurrent/locks/ReentrantLock"},
	"java/text/DateFormat":                   {"java/text/SimpleDateFormat"},
	"java/text/SimpleDateFormat":             {".<init>(Ljava/lang/String;Ljava/util/Locale;) yyyy-MM-dd|dd/MM/yyyy !"},
	"javax/crypto/SecretKey":                 {"javax/crypto/spec/SecretKeySpec"},
	"javax/crypto/spec/SecretKeySpec":        {".<init>([BLjava/lang/String;) ! AES|HmacSHA256"},
	"javax/naming/ldap/LdapName":             {".<init>(Ljava/lang/String;) CN=Alice,O=Example|O=Example"},
	"javax/security/auth/x500/X500Principal": {".<init>(Ljava/lang/String;) CN=Alice,O=Example|O=Example"},
	"javax/management/ObjectName":            {".<init>(Ljava/lang/String;) com.example:type=Cache|com.example:type=Pool,name=main"},
}

// recipeOf returns the entries of a type's recipe, if it has one.
func (c *catalog) recipeOf(class string) (entries []string, ok bool) {
	if entries, ok = furtherRecipes[class]; !ok || !c.options.Realistic {
		entries, ok = recipes[class]
	}
	return entries, ok
}

var (
	// inertPackages have no class whose making opens anything or starts a thread, but for the subtypes of active.
	inertPackages = strings.Fields(`java/time/chrono java/time/format java/time/temporal java/time/zone java/util/concurrent
		java/util/concurrent/locks java/util/zip java/util/jar java/nio java/nio/file/attribute java/security/spec java/awt/geom
		javax/crypto/spec javax/xml/namespace javax/security/auth javax/security/auth/callback javax/sql/rowset/serial`)
	// inertClasses are such classes in other packages.
	inertClasses = strings.Fields(`java/awt/Point java/awt/Dimension java/awt/Rectangle java/awt/Insets java/awt/Color java/awt/Polygon
		java/beans/PropertyChangeEvent java/beans/PropertyChangeSupport java/io/CharArrayReader java/io/CharArrayWriter
		java/io/PushbackReader java/io/PushbackInputStream java/io/LineNumberReader java/io/BufferedInputStream java/io/BufferedOutputStream
		java/io/BufferedWriter java/io/InputStreamReader java/io/OutputStreamWriter java/io/StreamTokenizer java/lang/ThreadLocal
		java/net/PasswordAuthentication java/net/CookieManager java/sql/DriverPropertyInfo javax/naming/CompositeName
		javax/naming/directory/BasicAttribute javax/naming/directory/BasicAttributes javax/naming/directory/SearchControls`)
	active = []string{"java/lang/AutoCloseable", "java/lang/Thread", "java/util/concurrent/Executor", "java/util/concurrent/CompletionService",
		"java/util/concurrent/ForkJoinTask", "java/util/Timer", "java/util/ServiceLoader", "java/util/ResourceBundle"}
)

// isInert reports whether to make an instance of a JDK class only fills memory.
func (c *catalog) isInert(class string) bool {
	return slices.Contains(inertClasses, class) || (isHarmless(class) || slices.Contains(inertPackages, path.Dir(class))) &&
		!slices.ContainsFunc(active, func(ancestor string) bool { return c.Extends(class, ancestor) })
}

// inertGenerators lists the simplest public constructors of an inert class or, if it has none, its constants and factories.
func (c *catalog) inertGenerators(t *input.Type, class *classfile.Class) (steps []*input.Step) {
	const most = 4
	if !c.options.Realistic || !c.isInert(class.Name) {
		return nil
	}
	methods := slices.DeleteFunc(lookup.Declared(class), func(m lookup.Method) bool {
		params, _, _ := classfile.ParseDescriptor(m.Desc) // It has been read once already.
		return !m.Flags.Has(classfile.Public) || slices.Contains(m.Annotations, classfile.Deprecated) ||
			slices.ContainsFunc(params, func(p string) bool { return p == t.Desc || !c.isPlain(p) })
	})
	for _, m := range methods {
		if m.Name == "<init>" && !class.Flags.Has(classfile.Abstract) {
			steps = appendStep(steps, c.call(t.Java, m, javatype.Binding{}))
		}
	}
	if len(steps) == 0 {
		steps = c.constants(t, class)
		for _, m := range methods {
			if m.Flags.Has(classfile.Static) {
				steps = appendStep(steps, c.factory(t, m))
			}
		}
	}
	for _, s := range steps {
		for i, p := range s.Params {
			s.Params[i], s.Aliases = c.present(p.Java), nil
		}
	}
	slices.SortStableFunc(steps, byParamCount)
	return steps[:min(len(steps), most)]
}

// isPlain reports whether there are values of a type to pass to the JDK, none of which names a file or a host.
func (c *catalog) isPlain(desc string) bool {
	desc = strings.TrimLeft(desc, "[")
	if javatype.IsPrimitive(desc) {
		return true
	}
	name := javatype.ClassOf(desc)
	if name == "java/io/File" || name == "java/nio/file/Path" || path.Dir(name) == "java/net" {
		return false
	}
	_, hasRecipe := c.recipeOf(name)
	class := c.Class(name)
	return class != nil && (hasRecipe || class.Flags.Has(classfile.Enum) || !class.Flags.Has(classfile.Abstract) && c.isInert(name))
}
