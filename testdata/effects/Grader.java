package effects;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A class whose collaborators are static or final. Those need a database for which there is no driver. */
public class Grader {
    private final Archive archive;

    public Grader(Archive archive) {
        this.archive = archive;
    }

    public String grade(String id) {
        if (Scores.of(id) > 700) {
            return "good";
        }
        Scores.flag(id, 2L);
        archive.keep(id);
        return "poor";
    }

    public static boolean isKnown(String id) {
        return Scores.of(id) > 0;
    }
}

class Scores {
    static int of(String id) {
        try (Connection connection = DriverManager.getConnection("jdbc:none:" + id)) {
            return connection.getHoldability();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static void flag(String id, long level) {
        of(id + level);
    }
}

final class Archive {
    void keep(String id) {
        Scores.of(id);
    }
}
