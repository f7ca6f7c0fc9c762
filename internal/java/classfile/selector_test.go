package classfile

import "testing"

func TestMatches(t *testing.T) {
	const desc = "(ILjava/util/Map$Entry;[Ljava/lang/String;)V"
	for selector, want := range map[string]bool{
		"put":                                true,
		"get, put":                           true,
		"put(int, Entry, String[])":          true,
		"put(int,Map.Entry<K, V>,String...)": true,
		"put(int n, java.util.Map$Entry e, java.lang.String[] rest)": true,
		"put" + desc:                 true,
		"put" + desc[:len(desc)-1]:   true,
		"pu":                         false,
		"put()":                      false,
		"put(int, Entry)":            false,
		"put(int, ntry, String[])":   false,
		"put(long, Entry, String[])": false,
		"put(int, Entry, String":     false,
	} {
		if Matches(selector, "put", desc) != want {
			t.Errorf("%s: want %t", selector, want)
		}
	}
	if !Matches("size()", "size", "()I") {
		t.Error("size() does not match")
	}
}
