package clew.worker;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * Rewrites a class so that a test can mock its static methods. Each gets a new name, and a method of its old name calls
 * either that or, while a new static field holds one, a mock's script.
 */
final class StaticMethods {
    private StaticMethods() {}

    /** Reports whether a mock replaces a method with these flags. */
    static boolean isMocked(int flags, String name) {
        return (flags & (Modifier.STATIC | Modifier.PRIVATE | Modifier.NATIVE | StubWriter.SYNTHETIC)) == Modifier.STATIC && !name.equals("<clinit>");
    }

    static byte[] rewrite(String className, byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes.clone());
        Map<Integer, String> texts = new HashMap<>();
        int constants = file.getChar(8);
        file.position(8);
        FinalMethods.skipConstants(file, (index, at) -> texts.put(index, new String(bytes, at + 2, file.getChar(at), StandardCharsets.UTF_8)));
        int poolEnd = file.position();
        FinalMethods.skipToFields(file);
        int fieldsStart = file.position();
        for (int fields = file.getChar(); fields > 0; fields--) {
            FinalMethods.skipMember(file);
        }
        int methodsStart = file.position();
        StubWriter added = new StubWriter(className, constants);
        for (int methods = file.getChar(); methods > 0; methods--) {
            int at = file.position();
            int flags = file.getChar(at);
            String name = texts.get((int) file.getChar(at + 2));
            if (isMocked(flags, name)) {
                int renamed = added.staticMethod(flags & ~Modifier.SYNCHRONIZED, name, texts.get((int) file.getChar(at + 4)));
                int hidden = flags & ~(Modifier.PUBLIC | Modifier.PROTECTED) | Modifier.PRIVATE | StubWriter.SYNTHETIC;
                file.putChar(at, (char) hidden).putChar(at + 2, (char) renamed);
            }
            FinalMethods.skipMember(file);
        }
        return added.spliceInto(file, poolEnd, fieldsStart, methodsStart);
    }
}
