package shop;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class VintageTest {
    @Test
    public void levelReturnsNull() {
        assertNull(Till.level());
    }

    @Test
    public void countReturnsFour() {
        int result = Till.count();

        assertEquals(4, result);
    }

    @Test
    public void shareThrowsIllegalArgumentWhenPartsIsZero() {
        Throwable thrown = null;
        try {
            Till.share(0);
        } catch (Throwable e) {
            thrown = e;
        }

        assertTrue(thrown instanceof IllegalArgumentException);
        assertEquals("none", thrown.getMessage());
    }
}
