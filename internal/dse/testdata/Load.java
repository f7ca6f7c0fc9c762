import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.TreeMap;

/** Prints a line for each of the properties files that zero bytes separate in one file. */
class Load {
    public static void main(String[] args) throws Exception {
        for (String text : Files.readString(Path.of(args[0])).split("\0", -1)) {
            Properties properties = new Properties();
            try {
                properties.load(new StringReader(text));
                properties.remove(""); // A backslash alone on the last line sets it.
                System.out.println(new TreeMap<>(properties).toString().chars().boxed().toList());
            } catch (IllegalArgumentException e) {
                System.out.println("error");
            }
        }
    }
}
