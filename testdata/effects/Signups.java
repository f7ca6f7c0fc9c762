package effects;

/** A service with no annotation. */
public class Signups {
    public interface Users { boolean exists(String name); }
    public interface Events {
        void joined(String name);
        void flag(String field, String code);
    }
    public static class SilentEvents implements Events {
        public void joined(String name) {}
        public void flag(String field, String code) {}
    }

    private final Users users;
    private final Events events;

    public Signups(Users users, Events events) {
        this.users = users;
        this.events = events;
    }

    public boolean join(String name) {
        if (users.exists(name)) {
            return false;
        }
        events.joined(name);
        return true;
    }

    public void check(boolean hasStreet) {
        if (!hasStreet) {
            events.flag("street", "missing");
        }
        events.flag("audit", "missing");
    }
}
