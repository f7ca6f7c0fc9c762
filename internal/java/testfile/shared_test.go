package testfile

import (
	"slices"
	"testing"
)

func TestAHelperGoesWithItsLastCaller(t *testing.T) {
	f := Parse(`class CartTest {
    @Test
    void first() { newCart(); }

    @Test
    void second() { newCart(); newItem(); }

    private static Cart newCart() { return new Cart(newOwner()); }

    private static Owner newOwner() { return new Owner(); }

    private static Item newItem() { return new Item(); }

    private static void neverCalled() { }
}
`)
	for _, c := range []struct {
		removed []*Member
		want    []string
	}{
		{f.Tests[:1], []string{"second", "newCart", "newOwner", "newItem", "neverCalled"}},
		{f.Tests[1:], []string{"first", "newCart", "newOwner", "neverCalled"}},
		{f.Tests, []string{"neverCalled"}},
	} {
		if _, got := f.Without(c.removed...).Names(); !slices.Equal(got, c.want) {
			t.Errorf("got the methods %v, want %v", got, c.want)
		}
	}
}
