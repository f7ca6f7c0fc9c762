/** The constructs of Java 21 that JaCoCo filters. */
public class Patterns {
    sealed interface Shape {}

    record Circle(int radius) implements Shape {}

    record Pair(Shape left, Shape right) implements Shape {}

    int area(Shape shape) {
        return switch (shape) {
            case Circle(int r) when r > 10 -> 100;
            case Circle c -> c.radius();
            case Pair(Circle a, Circle b) -> a.radius() + b.radius();
            case Pair(Shape a, Shape b) -> area(a) + area(b);
        };
    }

    boolean small(Object o) {
        return o instanceof Circle(int r) && r < 3;
    }

    int text(String s) {
        return switch (s) {
            case null -> 0;
            case "a" -> 1;
            case String t when t.isEmpty() -> 2;
            default -> 3;
        };
    }
}
