package testfile

import "testing"

func TestChecksNothing(t *testing.T) {
	for body, want := range map[string]bool{
		``: true,
		`cart.add("assertEquals(1, 2)"); // verify(x)`:                  true,
		`assertDoesNotThrow(() -> cart.add(1));`:                        true,
		`assertNotNull(cart.id());`:                                     true,
		`assertTimeoutPreemptively(LIMIT, () -> cart.add(1));`:          true,
		`assertThat(cart.id()).isNotNull();`:                            true,
		`assertThatNoException().isThrownBy(() -> cart.add(1));`:        true,
		`assertThatCode(() -> cart.add(1)).doesNotThrowAnyException();`: true,
		`when(stock.left()).thenReturn(1); cart.add(1);`:                true,
		`mvc.perform(get("/cart"));`:                                    true,

		`assertNotNull(cart.id()); assertEquals(1, cart.size());`:         false,
		`assertThrows(Full.class, () -> cart.add(1));`:                    false,
		`expectThrows(Full.class, () -> cart.add(1));`:                    false,
		`assertTimeoutPreemptively(LIMIT, () -> { assertTrue(f()); });`:   false,
		`assertThat(cart.size()).isEqualTo(1);`:                           false,
		`assertThatThrownBy(() -> cart.add(1)).isInstanceOf(Full.class);`: false,
		`cart.add(1); verify(stock).take(1);`:                             false,
		`cart.add(0); verifyNoInteractions(stock);`:                       false,
		`mvc.perform(get("/cart")).andExpect(status().isOk());`:           false,
	} {
		if got := Parse("class A { @Test void f() {\n" + body + "\n} }").Tests[0].ChecksNothing(); got != want {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}
