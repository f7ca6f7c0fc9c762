package catalog

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/input/web"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
)

const springRoot = "org/springframework/"

// springRecipes is [recipes] for what Spring passes to a handler, and what a repository gives it. Names are below springRoot.
var springRecipes = map[string][]string{
	"ui/Model":            {"ui/ExtendedModelMap"},
	"ui/ModelMap":         {".<init>()"},
	"ui/ExtendedModelMap": {".<init>()"},

	"web/servlet/mvc/support/RedirectAttributes":         {"web/servlet/mvc/support/RedirectAttributesModelMap"},
	"web/servlet/mvc/support/RedirectAttributesModelMap": {".<init>()"},
	"web/bind/support/SessionStatus":                     {"web/bind/support/SimpleSessionStatus"},
	"web/bind/support/SimpleSessionStatus":               {".<init>()"},
	"web/bind/WebDataBinder":                             {".<init>(Ljava/lang/Object;)"},
	"web/util/UriComponentsBuilder":                      {".fromPath(Ljava/lang/String;) /"},

	"http/HttpStatusCode": {"http/HttpStatus"},
	"http/ResponseEntity": {".<init>(Ljava/lang/Object;Lorg/springframework/http/HttpStatus _ !"},

	"data/domain/Page":  {"data/domain/PageImpl"},
	"data/domain/Slice": {"data/domain/PageImpl"},
	"data/domain/PageImpl": {
		".<init>(Ljava/util/List;) !",
		".<init>(Ljava/util/List;Lorg/springframework/data/domain/Pageable;J) ! !",
	},
	"data/domain/Pageable":    {"data/domain/PageRequest"},
	"data/domain/PageRequest": {".of(II) 0..9 1..50"},
	"data/domain/Sort":        {".unsorted()"},
}

// springRecipe returns the recipe for a class, unless the user has said how to make it.
func (c *catalog) springRecipe(class string) []string {
	name, inSpring := strings.CutPrefix(class, springRoot)
	steering := &c.options.Steering
	if !inSpring || !c.options.Realistic || class == c.Subject[0].Name || steering.Mocked[class] ||
		len(steering.Factories[class])+len(steering.Values[javatype.Descriptor(class)]) > 0 {
		return nil
	}
	return springRecipes[name]
}

// followSpringRecipe gives a type its generators, and reports whether it has a recipe. No set-up call follows those.
func (c *catalog) followSpringRecipe(t *input.Type, class *classfile.Class) bool {
	recipe := c.springRecipe(class.Name)
	for _, entry := range recipe {
		hints := strings.Fields(entry)
		if method, isCall := strings.CutPrefix(hints[0], "."); isCall {
			t.Generators = appendStep(t.Generators, c.recipeCall(t, class, method, hints[1:]))
		} else {
			t.Generators = append(t.Generators, c.subtypes(t, []javatype.Type{javatype.ClassType(springRoot + entry)})...)
		}
	}
	return recipe != nil
}

// passAsSpring changes the parameters of a method that Spring calls. Its own objects and the forms are never null, and a form's errors
// belong to the argument before them.
func (c *catalog) passAsSpring(m lookup.Method, params []*input.Type) {
	if !c.options.Realistic {
		return
	}
	isHandler := web.IsHandler(m.Method)
	for i, t := range params {
		switch class := t.Java.ClassName(); {
		case !c.isShared(t):
		case isHandler && t.Shape == input.Object && !c.Extends(web.BeanErrors, class) && m.ParamInstances(i).Find("RequestParam", "RequestHeader") == nil:
			params[i] = c.withoutNull(t.Base, nullAsLastResort)
		case !strings.HasPrefix(class, springRoot):
		case c.springRecipe(class) != nil:
			params[i] = c.nonNull(t.Java)
		case i > 0 && params[i-1].Shape == input.Object && c.Extends(web.BeanErrors, class) && c.CanName(web.BeanErrors):
			form := c.formType(m, params[i-1].Java)
			params[i-1], params[i] = c.nonNull(form), c.formErrors(form, class != web.Errors)
		}
	}
}

// formType returns the class that a method casts its form to, if that is declared as an Object, as a Validator's is.
func (c *catalog) formType(m lookup.Method, declared javatype.Type) javatype.Type {
	instrs := lookup.Instructions(m.Method)
	i := slices.IndexFunc(instrs, func(in classfile.Instr) bool { return in.Op == classfile.OpCheckcast })
	if isObject(declared) && i > 0 && instrs[i-1].Op == classfile.OpAload {
		if class := classOperand(m.Owner, instrs[i], classfile.OpCheckcast); c.CanName(class) {
			return javatype.ClassType(class)
		}
	}
	return declared
}

// formErrors returns the type of a form's BindingResult. That of a handler may have an error from the start.
func (c *catalog) formErrors(form javatype.Type, mayHaveError bool) *input.Type {
	name := cmp.Or(syntax.LowerCamel(classfile.SimpleName(form.ClassName())), "form")
	t := c.customObject(javatype.ClassType(web.BeanErrors), c.add(step.FormErrors(name)))
	for _, m := range c.InstanceMethods(web.BeanErrors) {
		if mayHaveError && m.Name+m.Desc == "reject(Ljava/lang/String;)V" {
			reject := c.modifier(t, m)
			reject.Params[0] = c.hinted(reject.Params[0], "invalid")
			t.Modifiers = []*input.Step{reject}
		}
	}
	return t
}
