package clew.javatest;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.spi.ToolProvider;

/** Runs javac for each line of its input, and answers with a line of the exit code and the messages. NUL separates the parts of both. */
public final class Javac {
    private Javac() {}

    public static void main(String[] args) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            StringWriter messages = new StringWriter();
            PrintWriter log = new PrintWriter(messages);
            int code = javac.run(log, log, line.split("\0", -1));
            out.println(code + "\0" + messages.toString().replace('\n', '\0'));
        }
    }
}
