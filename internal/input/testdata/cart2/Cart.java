package shop;

import java.io.IOException;
import java.util.List;

/** The second build. It behaves as cart1 does, but has more members, in another order, and lacks clear. */
public class Cart {
    public @interface Inject {}

    public enum Size { HUGE, LARGE, SMALL }

    public interface Rule {
        boolean isActive();

        void note(String event);

        int apply(int total);
    }

    public static class Item {
        public static final Item DEAR = new Item(99, Size.HUGE);
        public static final Item FREE = new Item(0, Size.SMALL);

        public long weight;
        public int price;
        final Size size;

        public Item() {
            this(1, Size.SMALL);
        }

        public Item(int price, Size size) {
            this.price = price;
            this.size = size;
        }
    }

    @Inject String label;
    @Inject Prices prices;
    private int total;

    public static boolean same(List<Item> items, Item first, Item second) {
        return first == second || items.contains(first);
    }

    public Cart() {}

    public Cart(int start) {
        total = start;
    }

    public void add(long amount) {
        total += (int) amount + prices.fee();
    }

    public int checkout(Rule rule, String code, Class<?> kind) {
        rule.note(code);
        try {
            return rule.apply(total) + prices.of(code) + (prices.save(Item.FREE) == Item.FREE ? 1 : 0);
        } catch (IOException e) {
            return kind == int.class ? -1 : -2;
        }
    }

    public void add(Item item) {
        total += item.price;
    }
}

interface Prices {
    Cart.Item save(Cart.Item item);

    int fee();

    int of(String code) throws IOException;
}
