package wiring;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import wiring.Ports.*;

public class Sync {
    @Inject private Wire primary;
    @Inject private Wire backup;
    private Store<String, Integer> names;
    private int retries;

    @Inject
    void setNames(Store<String, Integer> names) { this.names = names; }

    @PostConstruct
    void start() { retries = 2; }

    public int pull(String path) {
        for (int i = 0; i < retries; i++) {
            try {
                return primary.fetch(path, Map.of()).length;
            } catch (IOException e) {
                if (backup.with('r').delay() == null) {
                    return -2;
                }
            }
        }
        return -1;
    }

    public boolean isFull(String path) {
        return primary.read(path, Item.class).getCount() > 5 && primary.read(path, Level.class) == Level.HIGH;
    }

    public List<Integer> lengths(int key) {
        return backup.query(names.find(key).orElse("none"), String::length, key, "x");
    }

    public boolean isHeavy() { return primary.later(0.5).join() > 3; }

    public void stop() throws IOException {
        try {
            primary.close();
        } finally {
            backup.close();
        }
    }
}
