package shop;

import java.io.IOException;
import java.util.List;

/** The first build of a class that needs every kind of step. cart2 has the second. */
public class Cart {
    public @interface Inject {}

    public enum Size { SMALL, LARGE }

    public interface Rule {
        int apply(int total);

        void note(String event);
    }

    public static class Item {
        public static final Item FREE = new Item(0, Size.SMALL);

        public int price;
        final Size size;

        public Item(int price, Size size) {
            this.price = price;
            this.size = size;
        }
    }

    @Inject Prices prices;
    private int total;

    public Cart(int start) {
        total = start;
    }

    public void add(Item item) {
        total += item.price;
    }

    public void clear() {
        total = 0;
    }

    public int checkout(Rule rule, String code, Class<?> kind) {
        rule.note(code);
        try {
            return rule.apply(total) + prices.of(code) + (prices.save(Item.FREE) == Item.FREE ? 1 : 0);
        } catch (IOException e) {
            return kind == int.class ? -1 : -2;
        }
    }

    public static boolean same(List<Item> items, Item first, Item second) {
        return first == second || items.contains(first);
    }
}

interface Prices {
    int of(String code) throws IOException;

    Cart.Item save(Cart.Item item);
}
