package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class FluentTest {
    @DataProvider
    public Object[][] modeDependsOnHourCases() {
        return new Object[][] {{1, Till.Mode.SHUT}, {22, Till.Mode.SHUT}};
    }

    @Test(dataProvider = "modeDependsOnHourCases")
    public void modeDependsOnHour(int hour, Till.Mode expected) {
        assertThat(Till.mode(hour)).isEqualTo(expected);
    }

    @Test
    public void drawersReturnsTwoDrawers() {
        assertThat(Till.drawers()).hasSize(2);
    }

    @Test
    public void coinsReturnsEmptyList() {
        assertThat(Till.coins()).isEmpty();
    }

    @Test
    public void couponReturnsAValue() {
        assertThat(Till.coupon()).contains("spring");
    }

    @Test
    public void countThrowsIllegalState() {
        assertThatThrownBy(() -> Till.count())
            .isInstanceOf(IllegalStateException.class)
            .hasMessage("open");
    }
}
