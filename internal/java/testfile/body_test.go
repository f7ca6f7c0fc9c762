package testfile

import "testing"

func TestBody(t *testing.T) {
	for source, want := range map[string]string{
		"class A {\n    @Test\n    void f() {\n        g(1,\n            2);\n\n        h(\"}\");\n    }\n}\n": "g(1,\n    2);\n\nh(\"}\");\n",
		"class A { @Test void f() { g(); } }": "g();",
		"class A { @Test void f() {} }":       "",
	} {
		file := Parse(source)
		if got := file.Body(file.Tests[0]); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
