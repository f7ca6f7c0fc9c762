package effects;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** A service that passes objects and code to its collaborators. */
public class Transfers {
    public interface Setter { void set(PreparedStatement statement) throws SQLException; }
    public interface Mapper<T> { T map(ResultSet row) throws SQLException; }
    public interface Database {
        <T> T inTransaction(Supplier<T> body);
        <T> List<T> query(String sql, Setter setter, Mapper<T> mapper);
        <T> void batch(List<T> rows, BiConsumer<T, PreparedStatement> setter);
        void update(String sql, Object... args);
    }
    public interface Ledger {
        void book(Entry entry);
        void fee(BigDecimal amount);
    }
    public record Entry(String account, long cents) {}

    private final Database database;
    private final Ledger ledger;

    public Transfers(Database database, Ledger ledger) {
        this.database = database;
        this.ledger = ledger;
    }

    public String move(String from, String to, long cents) {
        return database.inTransaction(() -> {
            ledger.book(new Entry(from, -cents));
            ledger.book(new Entry(to, cents));
            ledger.fee(BigDecimal.valueOf(cents, 2));
            return "moved";
        });
    }

    public List<String> owners(long id) {
        return database.query("select", s -> s.setLong(1, id), row -> row.getString("first") + " " + row.getString("last"));
    }

    public void open(String first, String second) {
        database.batch(List.of(first, second), (account, statement) -> ledger.book(new Entry(account, 1)));
    }

    public void close(String account, int reason) {
        database.update("close", account, reason);
    }
}
