package catalog

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// This file finds the collaborators that cannot work in a test, since their code goes straight to a database, the network
// or another process. Those are mocked even if they are final or static.

// exits has the starts of the calls, as class.method, that leave the JVM.
var exits = strings.Fields(`java/sql/DriverManager.getConnection javax/naming/InitialContext. java/net/Socket. java/net/DatagramSocket. java/net/ServerSocket.
	java/net/URL.open java/net/InetAddress.get java/net/http/HttpClient.send java/nio/channels/SocketChannel. java/lang/ProcessBuilder.start java/lang/Runtime.exec
	javax/persistence/Persistence.create jakarta/persistence/Persistence.create javax/mail/Transport.send jakarta/mail/Transport.send
	org/apache/http/impl/client/HttpClients. org/apache/hc/client5/http/impl/classic/HttpClients. okhttp3/OkHttpClient.newCall
	org/springframework/web/client/RestTemplate.<init> org/hibernate/cfg/Configuration.buildSessionFactory redis/clients/jedis/Jedis.<init> com/mongodb/client/MongoClients.`)

// calleesOf lists the methods and constructors that a method of a class calls.
func calleesOf(class *classfile.Class, m *classfile.Method) (callees []classfile.Member) {
	for _, in := range lookup.Instructions(m) {
		if in.Op >= classfile.OpInvokevirtual && in.Op <= classfile.OpInvokeinterface {
			if callee, err := class.Pool.Member(int(in.A)); err == nil {
				callees = append(callees, callee)
			}
		}
	}
	return callees
}

// leavesJVM reports whether a method comes to one of the exits within so many calls of the project's own code.
func (c *catalog) leavesJVM(class *classfile.Class, m *classfile.Method, calls int) bool {
	key := reach{m, calls}
	if known, ok := c.usage.leaves[key]; ok {
		return known
	}
	leaves := slices.ContainsFunc(calleesOf(class, m), func(callee classfile.Member) bool {
		name := callee.Class + "." + callee.Name
		if slices.ContainsFunc(exits, func(exit string) bool { return strings.HasPrefix(name, exit) }) {
			return true
		}
		owner, method := c.projectMethod(callee)
		return calls > 0 && method != nil && c.leavesJVM(owner, method, calls-1)
	})
	c.usage.leaves[key] = leaves
	return leaves
}

// A reach is a method, and how many calls are followed from it.
type reach struct {
	method *classfile.Method
	calls  int
}

const maxReach = 3

// projectMethod returns the method that a call names and its class, if a class of the subject's project declares it.
func (c *catalog) projectMethod(callee classfile.Member) (*classfile.Class, *classfile.Method) {
	if !c.isInProject(callee.Class) {
		return nil, nil
	}
	if class := c.Class(callee.Class); class != nil {
		return class, class.Method(callee.Name, callee.Desc)
	}
	return nil, nil
}

// cannotWork reports whether a class's constructor, or one of its methods that the subject calls, leaves the JVM.
func (c *catalog) cannotWork(class *classfile.Class) bool {
	return c.options.Realistic && class != nil && c.isInProject(class.Name) && !c.InSubject(class) && !c.isValue(class) &&
		slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool {
			return (m.Name == "<init>" || c.usage.called[m.Name] && !m.Flags.Has(classfile.Static)) && c.leavesJVM(class, m, maxReach)
		})
}

// cannotBeMade reports whether each constructor of a class leaves the JVM.
func (c *catalog) cannotBeMade(class *classfile.Class) bool {
	return c.options.Realistic && c.isInProject(class.Name) && !c.InSubject(class) && !class.Flags.Has(classfile.Interface) &&
		!slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool { return m.Name == "<init>" && !c.leavesJVM(class, m, maxReach) })
}

// launchers has the calls, as class.method, that start a whole application with its server and its database.
var launchers = strings.Fields(`org/springframework/boot/SpringApplication.run org/springframework/boot/builder/SpringApplicationBuilder.run
	io/quarkus/runtime/Quarkus.run io/micronaut/runtime/Micronaut.run`)

// startsApplication reports whether a method does little but call one of the launchers, and the user has not asked for it.
func (c *catalog) startsApplication(m lookup.Method) bool {
	return c.options.Realistic && c.options.Method == "" && !branches(m.Method) &&
		slices.ContainsFunc(calleesOf(m.Owner, m.Method), func(callee classfile.Member) bool { return slices.Contains(launchers, callee.Class+"."+callee.Name) })
}

// staticCollaborators lists the classes with a static method that the subject calls and that leaves the JVM.
func (c *catalog) staticCollaborators() (classes []*classfile.Class) {
	if !c.options.Realistic || !c.options.InlineMocks || c.Class("org/mockito/MockedStatic") == nil {
		return nil
	}
	for _, class := range c.Subject {
		for _, m := range class.Methods {
			for _, callee := range calleesOf(class, m) {
				owner, method := c.projectMethod(callee)
				if method != nil && method.Flags.Has(classfile.Static) && !slices.Contains(classes, owner) && !c.InSubject(owner) &&
					!owner.Flags.Has(classfile.Interface) && !owner.Flags.Has(classfile.Enum) && c.CanName(owner.Name) && c.leavesJVM(owner, method, maxReach) {
					classes = append(classes, owner)
				}
			}
		}
	}
	return classes
}

// withStaticMocks returns a step that first mocks the static collaborators, if the subject has any.
func (c *catalog) withStaticMocks(s *input.Step) *input.Step {
	if c.usage.staticMocks == nil {
		c.usage.staticMocks = []*input.Type{}
		for _, class := range c.staticCollaborators() {
			c.usage.staticMocks = append(c.usage.staticMocks, c.staticMock(class))
		}
	}
	if len(c.usage.staticMocks) == 0 {
		return s
	}
	return step.After(c.usage.staticMocks, s)
}

// staticMock returns the type whose one value mocks all the static methods of a class.
func (c *catalog) staticMock(class *classfile.Class) *input.Type {
	t := c.customObject(javatype.ClassType("org/mockito/MockedStatic"))
	var methods []step.Method
	for _, m := range lookup.Declared(class) {
		if !m.Flags.Has(classfile.Static) || m.Flags&(classfile.Private|classfile.Native|classfile.Synthetic) != 0 || m.Name == "<clinit>" {
			continue
		}
		method := step.Method{Member: m.MemberOf(class.Name), Varargs: m.Flags.Has(classfile.Varargs)}
		if sites := c.sitesOn(class.Name, m); sites != nil && c.CanAccess(class.Name, m.Flags) {
			method.Verifiable, method.ResultUsed, method.Replies = true, sites.resultUsed && !isVoid(m), c.replies(c.typeOf(javatype.ClassType(javatype.Object)), m, true)
		}
		methods = append(methods, method)
	}
	t.Generators = []*input.Step{c.add(step.StaticMock(class.Name, methods))}
	return t
}
