package vm

import (
	"clew/internal/java/classfile"
	"clew/internal/java/ir"
)

// A callSite is an invokedynamic instruction, with its bootstrap's static arguments.
type callSite struct {
	*Method
	constants []classfile.Constant
}

// linkDynamic returns a static method that does what the call site's bootstrap would have linked.
func (m *Machine) linkDynamic(caller *Class, ref ir.Ref) *Method {
	dynamic, err := caller.File.Pool.Dynamic(ref.Pool)
	if err != nil {
		m.Unsupported("class %s, which is malformed (%v)", caller.JavaName(), err)
	}
	bootstrap, constants := m.bootstrap(caller, dynamic)
	site := callSite{m.newMethod(caller, ref.Name, ref.Desc, classfile.Static), constants}
	switch bootstrap {
	case "java/lang/invoke/LambdaMetafactory.metafactory", "java/lang/invoke/LambdaMetafactory.altMetafactory":
		site.intrinsic = m.linkLambda(site)
	case "java/lang/invoke/StringConcatFactory.makeConcatWithConstants", "java/lang/invoke/StringConcatFactory.makeConcat":
		site.intrinsic = m.linkConcat(site)
	case "java/lang/runtime/ObjectMethods.bootstrap":
		site.intrinsic = m.linkRecordMethod(site)
	case "java/lang/runtime/SwitchBootstraps.typeSwitch", "java/lang/runtime/SwitchBootstraps.enumSwitch":
		site.intrinsic = m.linkPatternSwitch(site)
	default:
		m.Unsupported("the bootstrap method %s", classfile.JavaName(bootstrap))
	}
	m.auditIntrinsic(site.Method, bootstrap)
	return site.Method
}

func (m *Machine) bootstrap(c *Class, dynamic classfile.Dynamic) (name string, constants []classfile.Constant) {
	b := c.File.Bootstraps[dynamic.Bootstrap]
	for _, index := range b.Args {
		constants = append(constants, m.poolConstant(c, index))
	}
	return b.Method.Member.Class + "." + b.Method.Member.Name, constants
}
