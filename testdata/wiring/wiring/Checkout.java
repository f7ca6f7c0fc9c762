package wiring;

import wiring.Ports.Item;

/** A class of a container whose annotation is not a known one. */
public class Checkout {
    public @interface Supplied {}

    public interface Session {
        Object getAttribute(String name);
    }

    @Supplied private Session session;

    public String offer() {
        Item item = (Item) session.getAttribute("item");
        if (item == null) {
            return "empty";
        }
        return item.getCount() > 10 ? "bulk" : "single";
    }
}
