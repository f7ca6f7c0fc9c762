package shop;

import java.util.ArrayList;
import java.util.List;

public class Cart extends Basket {
    private final List<Integer> prices = new ArrayList<>();
    private int discount;

    public void add(int price) {
        if (price <= 0) {
            throw new IllegalArgumentException("no price");
        }
        prices.add(price);
    }

    public void discount(int percent) {
        discount = Math.min(percent, 50);
    }

    public int getDiscount() {
        return discount;
    }

    public int size() {
        return prices.size();
    }

    public int total() {
        int sum = 0;
        for (int price : prices) {
            sum += price;
        }
        return sum + Shipping.cost(sum);
    }

    public void clear() {
        prices.clear();
    }
}
