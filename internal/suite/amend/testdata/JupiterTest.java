package shop;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.ArgumentCaptor;
import org.mockito.InjectMocks;
import org.mockito.Mock;
import org.mockito.junit.jupiter.MockitoExtension;

@ExtendWith(MockitoExtension.class)
class JupiterTest {
    @Mock
    private Till.Ledger ledger;

    @InjectMocks
    private Till till;

    @Test
    void sellCallsBook() {
        till.sell();

        verify(ledger).book("sales", 499L);
        verify(ledger).book("tax", 7L);
    }

    @Test
    void shutDoesNotUseLedger() {
        till.shut();

        verifyNoInteractions(ledger);
    }

    @Test
    void idleCallsBookWhenLimitIsFive() {
        when(ledger.limit()).thenReturn(5);

        till.idle();

        ArgumentCaptor<String> accountCaptor = ArgumentCaptor.forClass(String.class);
        verify(ledger).book(accountCaptor.capture(), eq(1L));
        assertEquals(4, accountCaptor.getValue().length());
    }

    @Test
    void ledgerReturnsNull() {
        assertNull(till.ledger());
    }

    @Test
    void idleDoesNotThrowWhenLedgerIsNull() {
        Till other = new Till(null);

        other.idle();

        verifyNoInteractions(ledger);
    }

    @ParameterizedTest
    @CsvSource({"1, OPEN", "13, OPEN", "22, SHUT"})
    void modeDependsOnHour(int hour, Till.Mode expected) {
        assertEquals(expected, Till.mode(hour));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void takesReturnsTrueForListedCents(int cents) {
        assertTrue(Till.takes(cents));
    }

    @Test
    void rateReturns2Point5() {
        BigDecimal result = Till.rate();

        assertEquals(new BigDecimal("2.5"), result);
    }

    @Test
    void openedReturnsNull() {
        assertNull(Till.opened());
    }

    @Test
    void coinsReturnsOneCoin() {
        assertEquals(List.of("a"), Till.coins());
    }

    @Test
    void sizesReturnsTwoElements() {
        assertArrayEquals(new int[] {1, 2}, Till.sizes());
    }

    @Test
    void refundThrowsIllegalStateWhenShut() {
        IllegalStateException thrown = assertThrows(IllegalStateException.class, () -> Till.refund());

        assertEquals("too late", thrown.getMessage());
    }

    @Test
    void shareThrowsArithmeticExceptionWhenPartsIsZero() {
        // This throws ArithmeticException, which is unexpected and could be a bug.
        assertThrows(ArithmeticException.class, () -> Till.share(0));
    }

    @Test
    void stampReturnsFive() {
        assertEquals(5L, Till.stamp());
    }
}
