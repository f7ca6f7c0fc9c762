package shop;

import java.util.ArrayList;
import java.util.List;

public class Cart extends Basket {
    private final List<Integer> items = new ArrayList<>();
    private int discount;

    public void add(int price) {
        if (price <= 0) {
            throw new IllegalArgumentException("no price");
        }
        items.add(price);
    }

    public void discount(int percent) {
        discount = Math.min(percent, 60);
    }

    public int getDiscount() {
        return discount;
    }

    public int size() {
        return items.size();
    }

    public int total() {
        int sum = 0;
        for (int price : items) {
            sum += price;
        }
        return sum + Shipping.cost(sum);
    }

    @Override
    public String toString() {
        return super.toString() + items;
    }

    public void empty() {
        items.clear();
    }
}
