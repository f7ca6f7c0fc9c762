package clew.worker;

import java.util.Map;

/** Turns a JSON text into the facts that package testcase defines: one for each scalar, and one for the length of each array. */
final class JsonFacts {
    private final String json;
    private final Map<String, Object> facts;
    private int at;

    private JsonFacts(String json, Map<String, Object> facts) {
        this.json = json;
        this.facts = facts;
    }

    /** Adds those up to the first fault in the text. */
    static void add(String json, Map<String, Object> facts) {
        try {
            new JsonFacts(json, facts).value(Protocol.FACT_JSON + "$");
        } catch (IndexOutOfBoundsException | NumberFormatException malformed) {
            return;
        }
    }

    private void value(String path) {
        if (skip('{')) {
            for (; !skip('}'); skip(',')) {
                skip('"');
                String name = restOfString();
                skip(':');
                value(path + "." + name);
            }
        } else if (skip('[')) {
            int length = 0;
            for (; !skip(']'); skip(',')) {
                value(path + "[" + length++ + "]");
            }
            facts.put(path + ".length()", Integer.toString(length));
        } else if (skip('"')) {
            facts.put(path, '"' + restOfString());
        } else {
            int start = at++;
            while (at < json.length() && ",]} \t\r\n".indexOf(json.charAt(at)) < 0) {
                at++;
            }
            facts.put(path, json.substring(start, at));
        }
    }

    /** Passes white space, and then a character if it comes next. */
    private boolean skip(char wanted) {
        while (json.charAt(at) <= ' ') {
            at++;
        }
        boolean found = json.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private String restOfString() {
        StringBuilder text = new StringBuilder();
        for (char c = json.charAt(at++); c != '"'; c = json.charAt(at++)) {
            if (c != '\\') {
                text.append(c);
            } else if (json.charAt(at) == 'u') {
                text.append((char) Integer.parseInt(json.substring(at + 1, at + 5), 16));
                at += 5;
            } else {
                text.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(json.charAt(at++))));
            }
        }
        return text.toString();
    }
}
