import java.io.Closeable;
import java.io.IOException;
import java.io.StringReader;

/** Statements whose code ecj lays out in more than one way. */
class Layouts {
    int count;

    void defaultFirst(String text) {
        switch (text) {
            default:
                count++;
                break;
            case "Aa":
            case "b":
                count--;
                break;
            case "BB":
                count = 0;
        }
    }

    void switchInFinally(String text) {
        try {
            count = 1 / count;
        } finally {
            switch (text) {
                case "a":
                    count++;
                    break;
                case "b":
                    count--;
            }
        }
    }

    void onlyDefault(String text) {
        switch (text) {
            case "a":
            default:
                count++;
        }
    }

    void threeResources(Closeable given) throws IOException {
        try (Closeable a = given; StringReader b = new StringReader(""); Closeable c = given) {
            count += b.read();
        }
    }

    int returnsFromTwoResources(Closeable given) throws IOException {
        try (Closeable a = given; StringReader b = new StringReader("")) {
            return b.read();
        }
    }

    int returnsEarly(Closeable given) throws IOException {
        try (Closeable a = given) {
            if (count > 0) {
                return 1;
            }
        } finally {
            count++;
        }
        return 0;
    }

    void onlyThrows(Closeable given) throws IOException {
        try (Closeable a = given) {
            throw new IOException();
        }
    }
}
