package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/java/javatype"
)

// annotations declares some in a package. Spring's own are not needed, since they go by their simple names.
func annotations(pkg string, declarations ...string) string {
	const retained = "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface "
	return "package " + pkg + "; public class All { " + retained + strings.Join(declarations, retained) + "}"
}

const shop = `package shop;
import java.util.List;
import mvc.All.*;
import mvc.constraints.All.*;

interface Api { @GetMapping("/{id:[0-9]{1,3}}/items") String items(@PathVariable("id") long owner, @RequestParam(required = false) Integer page); }

@RequestMapping("/owners")
public class Shop implements Api {
    public static class Kind { public void setName(String name) {} }
    public static class Form { @Size(min = 2, max = 9) String nick; public void setNick(String nick) {} public void setKind(Kind kind) {} }
    public record Line(@Size(max = 3) List<String> tags) {}

    public String items(long owner, Integer page) { return "list"; }
    @RequestMapping(value = "new", method = Verb.POST, params = "action=save") public String create(@Valid Form form) { return "form"; }
    @GetMapping("/line") public void line(@RequestBody Line line) {}
    @GetMapping("/all/**") public void wildcard() {}
    @GetMapping("/raw") public void raw(Runnable unknown) {}
}`

func TestDescribe(t *testing.T) {
	jdk := javatest.Default(t)
	dir := jdk.Compile(t, map[string]string{
		"shop/Shop.java": shop,
		"mvc/All.java": annotations("mvc", "Valid {}", "RequestBody {}", "GetMapping { String[] value(); }", "PathVariable { String value(); }",
			"RequestParam { boolean required(); }", "RequestMapping { String[] value(); Verb[] method() default {}; String[] params() default {}; } public enum Verb { POST }"),
		"mvc/constraints/All.java": annotations("mvc.constraints", "Size { int min() default 0; int max(); }"),
	}, "-g")
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, dir)
	if err != nil {
		t.Fatal(err)
	}
	defer path.Close()

	var got []string
	for _, h := range Describe(javatype.NewHierarchy(path), "shop/Shop", nil).Handlers {
		got = append(got, fmt.Sprint(h.Verb, " ", h.Path, " ", h.Fixed))
		for _, in := range h.Inputs {
			line := fmt.Sprint("  ", in.Kind, " ", in.Name, " ", in.Desc, " optional:", in.Optional)
			for _, c := range in.Constraints {
				line += fmt.Sprint(" ", c.Code, " ", c.Low, "..", c.High)
			}
			got = append(got, line)
		}
	}
	want := []string{
		"GET /owners/{id}/items []",
		"  variable id J optional:false",
		"  param page Ljava/lang/Integer; optional:true",
		"POST /owners/new [{param action save}]",
		"  param nick Ljava/lang/String; optional:true Size 2..9",
		"  param kind.name Ljava/lang/String; optional:true",
		"GET /owners/line []",
		"  body line Lshop/Shop$Line; optional:false",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestMatch(t *testing.T) {
	h := &Handler{Path: "/owners/{id}/file-{name}.txt"}
	for path, want := range map[string]string{
		"/owners/7/file-a.txt": "[{variable id 7} {variable name a}] true",
		"/owners/7/file-.txt":  "[] false",
		"/owner/7/file-a.txt":  "[] false",
		"/owners/7":            "[] false",
	} {
		if got := fmt.Sprint(h.match(path)); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
