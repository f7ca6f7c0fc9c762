package wiring;

import java.util.List;
import wiring.Ports.*;

public class Stock {
    private final Items items;
    private final Log log;
    private final Mailer mailer;

    @Inject
    public Stock(Items items, Log log, Mailer mailer) {
        this.items = items;
        this.log = log;
        this.mailer = mailer;
    }

    public int add(String name, int count) {
        Item item = new Item();
        item.setName(name);
        item.setCount(count + 1);
        return items.save(item).getCount() > 9 ? 1 : 0;
    }

    public void restock(long key) {
        if (!items.isKnown(key)) {
            log.write(404);
            return;
        }
        for (Item item : items.all()) {
            if (item.getCount() == 0) {
                log.write(item);
                items.save(item);
            }
        }
    }

    public String audit(Level level) {
        if (log.accepts("audit") || !log.accepts(level)) {
            log.write(level, "%d items", items.count());
            return "quiet";
        }
        log.write("at " + System.nanoTime());
        return items.count() > items.count() ? "shrinking" : "steady";
    }

    public boolean remind(String to) {
        return mailer.send(to, List.of("a", "b")) == 250;
    }

    public long size() { return items.count(); }
}
