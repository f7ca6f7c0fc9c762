package clew.worker;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Loads some classes that are not final, and have no instance method that is. A {@link MockClass} then overrides those methods too, and so behaves as a
 * mock of Mockito's inline mock maker does. It also applies {@link StaticMethods}.
 */
final class FinalMethods implements ClassFileTransformer {
    private static volatile List<String> opened = List.of();
    private static boolean installed;

    private FinalMethods() {}

    /** Sets the internal names of the classes to change, as they are loaded from now on. One that ends in a dot has its static methods changed. */
    static void open(List<String> classes) {
        opened = classes;
        if (!installed && !classes.isEmpty()) {
            Worker.instrumentation.addTransformer(new FinalMethods());
            installed = true;
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        byte[] changed = name != null && opened.contains(name) ? withoutFinal(bytes) : null;
        try {
            return opened.contains(name + ".") ? StaticMethods.rewrite(name, changed == null ? bytes : changed) : changed;
        } catch (IOException tooLong) {
            return changed; // A test that mocks the class then fails.
        }
    }

    private static byte[] withoutFinal(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes.clone());
        skip(file, 8); // the magic number and the version
        skipConstants(file, (index, at) -> {});
        file.putChar(file.position(), (char) (file.getChar(file.position()) & ~Modifier.FINAL));
        skipToFields(file);
        for (int fields = file.getChar(); fields > 0; fields--) {
            skipMember(file);
        }
        for (int methods = file.getChar(); methods > 0; methods--) {
            int flags = file.getChar(file.position());
            if ((flags & (Modifier.STATIC | Modifier.PRIVATE | Modifier.NATIVE)) == 0) {
                file.putChar(file.position(), (char) (flags & ~Modifier.FINAL));
            }
            skipMember(file);
        }
        return file.array();
    }

    /** Goes from the end of the constant pool to the count of fields. */
    static void skipToFields(ByteBuffer file) {
        skip(file, 6); // the flags, the class and its superclass
        skip(file, 2 * file.getChar()); // the interfaces
    }

    /** Passes on the index and the position of each text. The tags and the sizes are those of JVMS 4.4. */
    static void skipConstants(ByteBuffer file, BiConsumer<Integer, Integer> texts) {
        for (int count = file.getChar(), index = 1; index < count; index++) {
            switch (file.get()) {
                case 1 -> {
                    texts.accept(index, file.position());
                    skip(file, file.getChar());
                }
                case 5, 6 -> {
                    skip(file, 8);
                    index++; // A long or a double takes two entries.
                }
                case 7, 8, 16, 19, 20 -> skip(file, 2);
                case 15 -> skip(file, 3);
                default -> skip(file, 4);
            }
        }
    }

    static void skipMember(ByteBuffer file) {
        skip(file, 6); // the flags, the name and the descriptor
        for (int attributes = file.getChar(); attributes > 0; attributes--) {
            skip(file, 2);
            skip(file, file.getInt());
        }
    }

    private static void skip(ByteBuffer file, int bytes) {
        file.position(file.position() + bytes);
    }
}
