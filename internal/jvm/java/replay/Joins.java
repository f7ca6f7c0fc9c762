package clew.worker;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;

/** Makes the empty interfaces that tests declare for a type variable with several bounds. Package classfile explains their names. */
final class Joins extends ClassLoader {
    static final String PREFIX = "clew/join/";

    Joins(ClassLoader parent) {
        super(parent);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String internal = name.replace('.', '/');
        if (!internal.startsWith(PREFIX)) {
            throw new ClassNotFoundException(name);
        }
        String extended = internal.substring(PREFIX.length(), internal.lastIndexOf('/')).replace("/_and_/", ";");
        try {
            byte[] bytes = write((internal + ";java/lang/Object;" + extended).split(";"));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /** Returns the class file of an interface, given its name, then its superclass, and then what it extends. */
    private static byte[] write(String[] names) throws IOException {
        final int java8 = 52;
        final int utf8Tag = 1;
        final int classTag = 7;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xcafebabe);
        out.writeInt(java8);
        out.writeShort(2 * names.length + 1);
        for (int i = 0; i < names.length; i++) {
            out.writeByte(utf8Tag);
            out.writeUTF(names[i]);
            out.writeByte(classTag);
            out.writeShort(2 * i + 1);
        }
        out.writeShort(Modifier.PUBLIC | Modifier.INTERFACE | Modifier.ABSTRACT);
        for (int i = 0; i < names.length; i++) {
            if (i == 2) {
                out.writeShort(names.length - 2);
            }
            out.writeShort(2 * i + 2);
        }
        out.write(new byte[6]); // no fields, methods or attributes
        return bytes.toByteArray();
    }
}
