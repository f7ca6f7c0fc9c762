package wiring;

import java.util.List;

public interface Query {
    Query where(String condition);

    <T> List<T> rows();
}
