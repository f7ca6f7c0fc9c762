package clew.worker;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes the class file of a stub or a mock. Each method passes its index and its arguments to the instance's script, and returns
 * what that does. The script is a BiFunction, a type that every class loader sees.
 * It also writes the members that {@link StaticMethods} adds to a class.
 */
final class StubWriter {
    private static final int JAVA_8 = 52;
    private static final int SUPER = 0x20;
    static final int SYNTHETIC = 0x1000;

    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;
    private static final int NAME_AND_TYPE = 12;

    private static final int ACONST_NULL = 0x01;
    private static final int SIPUSH = 0x11;
    private static final int LDC_W = 0x13;
    private static final int ILOAD = 0x15;
    private static final int ALOAD_0 = 0x2a;
    private static final int ALOAD_1 = 0x2b;
    private static final int AASTORE = 0x53;
    private static final int POP = 0x57;
    private static final int DUP = 0x59;
    private static final int IRETURN = 0xac;
    private static final int RETURN = 0xb1;
    private static final int GETSTATIC = 0xb2;
    private static final int GETFIELD = 0xb4;
    private static final int PUTFIELD = 0xb5;
    private static final int INVOKEVIRTUAL = 0xb6;
    private static final int INVOKESPECIAL = 0xb7;
    private static final int INVOKESTATIC = 0xb8;
    private static final int INVOKEINTERFACE = 0xb9;
    private static final int ANEWARRAY = 0xbd;
    private static final int CHECKCAST = 0xc0;
    private static final int IFNONNULL = 0xc7;

    static final String SCRIPT = "script$";
    private static final String SCRIPT_CLASS = "java/util/function/BiFunction";
    private static final String SCRIPT_TYPE = "L" + SCRIPT_CLASS + ";";

    private final String name;
    private final Class<?> stubbed;
    private final int firstConstant;
    private final Map<String, Integer> constants = new HashMap<>();
    private final Bytes pool = new Bytes();
    private final Bytes methods = new Bytes();
    private int methodCount;

    StubWriter(String name, Class<?> stubbed) {
        this.name = name;
        this.stubbed = stubbed;
        firstConstant = 1;
    }

    /** Makes a writer of additions to a class, whose constant pool ends before an index. */
    StubWriter(String name, int firstConstant) {
        this.name = name;
        this.stubbed = null;
        this.firstConstant = firstConstant;
    }

    /** Adds a constructor that takes the script and then the super constructor's parameters. */
    void constructor(MethodType inherited) throws IOException {
        // The super constructor may call the stubbed methods, so the script is stored first.
        Bytes code = new Bytes().u1(ALOAD_0).u1(ALOAD_1).u1(PUTFIELD).u2(member(FIELD, name, SCRIPT, SCRIPT_TYPE));
        code.u1(ALOAD_0);
        int slot = 2;
        for (Class<?> parameter : inherited.parameterArray()) {
            code.u1(ILOAD + opcodeOffset(parameter)).u1(slot);
            slot += width(parameter);
        }
        String descriptor = inherited.toMethodDescriptorString();
        code.u1(INVOKESPECIAL).u2(member(METHOD, superclass(), "<init>", descriptor)).u1(RETURN);
        add("<init>", "(" + SCRIPT_TYPE + descriptor.substring(1), slot, code);
    }

    /** Adds a method that checks its arguments' types, as a bridge does, and returns the script's reply for the index. */
    void method(String methodName, MethodType type, Class<?>[] checked, int index) throws IOException {
        Bytes code = new Bytes();
        int slot = 1;
        for (int i = 0; i < checked.length; i++) {
            if (checked[i] != type.parameterType(i)) {
                code.u1(ILOAD + opcodeOffset(checked[i])).u1(slot).u1(CHECKCAST).u2(classRef(internalName(checked[i]))).u1(POP);
            }
            slot += width(checked[i]);
        }
        pushScriptAndIndex(code, index);
        if (checked.length == 0) {
            code.u1(ACONST_NULL);
        } else {
            box(code.u1(ILOAD + opcodeOffset(checked[0])).u1(1), checked[0]);
        }
        callScriptAndReturn(methodName, type, slot, code);
    }

    /** Adds a method that gives the script an array of all its arguments. */
    void mockMethod(String methodName, MethodType type, int index) throws IOException {
        Bytes code = new Bytes();
        pushScriptAndIndex(code, index);
        int slots = pushArguments(code, type, 1);
        callScriptAndReturn(methodName, type, slots, code);
    }

    /**
     * Adds a static method that gives the class's script its own name and descriptor and an array of its arguments. Without
     * a script it calls a method of another name, whose index in the constant pool is returned.
     */
    int staticMethod(int flags, String methodName, String descriptor) throws IOException {
        // No class may be loaded while this one is.
        MethodType type = MethodType.fromMethodDescriptorString(descriptor.replaceAll("\\[*L[^;]*;|\\[+.", "Ljava/lang/Object;"), null);
        String renamed = methodName + "$real";
        Bytes real = new Bytes();
        int slot = 0;
        for (Class<?> parameter : type.parameterArray()) {
            real.u1(ILOAD + opcodeOffset(parameter)).u1(slot);
            slot += width(parameter);
        }
        real.u1(INVOKESTATIC).u2(member(METHOD, name, renamed, descriptor));
        real.u1(type.returnType() == void.class ? RETURN : IRETURN + opcodeOffset(type.returnType()));

        int script = member(FIELD, name, SCRIPT, SCRIPT_TYPE);
        Bytes code = new Bytes().u1(GETSTATIC).u2(script).u1(IFNONNULL).u2(3 + real.size()).append(real);
        // The branch's target has a same_frame_extended (JVMS 4.7.4).
        Bytes frames = new Bytes().u2(1).u2(text("StackMapTable")).u4(5).u2(1).u1(251).u2(code.size());
        code.u1(GETSTATIC).u2(script).u1(LDC_W).u2(constant(new Bytes().u1(STRING).u2(text(methodName + descriptor))));
        pushArguments(code, type, 0);
        String result = descriptor.substring(descriptor.indexOf(')') + 1);
        callScript(code, type, result.length() == 1 ? internalName(type.wrap().returnType()) : result.replaceAll("^L(.*);$", "$1"));
        add(flags, methodName, descriptor, slot, code, frames);
        return text(renamed);
    }

    /** Returns a class file with the methods so far and a static field for the script. Its position is at the end of its own methods. */
    byte[] spliceInto(ByteBuffer file, int poolEnd, int fieldsStart, int methodsStart) throws IOException {
        Bytes field = new Bytes().u2(Modifier.PRIVATE | Modifier.STATIC | SYNTHETIC).u2(text(SCRIPT)).u2(text(SCRIPT_TYPE)).u2(0);
        return new Bytes().copy(file, 0, 8).u2(firstConstant + constants.size()).copy(file, 10, poolEnd).append(pool)
                .copy(file, poolEnd, fieldsStart).u2(file.getChar(fieldsStart) + 1).copy(file, fieldsStart + 2, methodsStart).append(field)
                .u2(file.getChar(methodsStart) + methodCount).copy(file, methodsStart + 2, file.position()).append(methods)
                .copy(file, file.position(), file.limit()).toByteArray();
    }

    /** Pushes an array of the arguments, which start at a slot, and returns the first slot after them. */
    private int pushArguments(Bytes code, MethodType type, int first) throws IOException {
        code.u1(SIPUSH).u2(type.parameterCount()).u1(ANEWARRAY).u2(classRef("java/lang/Object"));
        int slot = first;
        for (int i = 0; i < type.parameterCount(); i++) {
            Class<?> parameter = type.parameterType(i);
            box(code.u1(DUP).u1(SIPUSH).u2(i).u1(ILOAD + opcodeOffset(parameter)).u1(slot), parameter);
            code.u1(AASTORE);
            slot += width(parameter);
        }
        return slot;
    }

    private void pushScriptAndIndex(Bytes code, int index) throws IOException {
        box(code.u1(ALOAD_0).u1(GETFIELD).u2(member(FIELD, name, SCRIPT, SCRIPT_TYPE)).u1(SIPUSH).u2(index), int.class);
    }

    /** Ends a method, with the script and its two arguments on the stack. */
    private void callScriptAndReturn(String methodName, MethodType type, int slot, Bytes code) throws IOException {
        callScript(code, type, internalName(type.wrap().returnType()));
        add(methodName, type.toMethodDescriptorString(), slot, code);
    }

    /** Calls the script, and returns its result, which is of the class {@code box}. */
    private void callScript(Bytes code, MethodType type, String box) throws IOException {
        String apply = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
        code.u1(INVOKEINTERFACE).u2(member(INTERFACE_METHOD, SCRIPT_CLASS, "apply", apply)).u1(3).u1(0);
        Class<?> result = type.returnType();
        if (result == void.class) {
            code.u1(RETURN);
        } else {
            code.u1(CHECKCAST).u2(classRef(box));
            if (result.isPrimitive()) {
                code.u1(INVOKEVIRTUAL).u2(member(METHOD, box, result.getName() + "Value", "()" + result.descriptorString()));
            }
            code.u1(IRETURN + opcodeOffset(result));
        }
    }

    private void box(Bytes code, Class<?> type) throws IOException {
        if (type.isPrimitive()) {
            Class<?> box = MethodType.methodType(type).wrap().returnType();
            code.u1(INVOKESTATIC).u2(member(METHOD, internalName(box), "valueOf", MethodType.methodType(box, type).toMethodDescriptorString()));
        }
    }

    byte[] finish() throws IOException {
        Bytes body = new Bytes().u2(Modifier.FINAL | SUPER).u2(classRef(name)).u2(classRef(superclass()));
        if (stubbed.isInterface()) {
            body.u2(1).u2(classRef(internalName(stubbed)));
        } else {
            body.u2(0);
        }
        body.u2(1).u2(Modifier.PRIVATE | SYNTHETIC).u2(text(SCRIPT)).u2(text(SCRIPT_TYPE)).u2(0);
        body.u2(methodCount).append(methods).u2(0);
        return new Bytes().u4(0xcafebabe).u4(JAVA_8).u2(constants.size() + 1).append(pool).append(body).toByteArray();
    }

    private void add(String methodName, String descriptor, int locals, Bytes code) throws IOException {
        add(Modifier.PUBLIC, methodName, descriptor, locals, code, new Bytes().u2(0));
    }

    private void add(int flags, String methodName, String descriptor, int locals, Bytes code, Bytes attributes) throws IOException {
        Bytes attribute = new Bytes().u2(locals + 6).u2(locals).u4(code.size()).append(code).u2(0).append(attributes);
        methods.u2(flags).u2(text(methodName)).u2(text(descriptor));
        methods.u2(1).u2(text("Code")).u4(attribute.size()).append(attribute);
        methodCount++;
    }

    private String superclass() {
        return internalName(stubbed.isInterface() ? Object.class : stubbed);
    }

    private static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    /** Returns how far the type's load or return instruction is from that of int. */
    private static int opcodeOffset(Class<?> type) {
        return type.isPrimitive() ? "JFD".indexOf(type.descriptorString()) + 1 : 4;
    }

    private static int width(Class<?> type) {
        return type == long.class || type == double.class ? 2 : 1;
    }

    private int text(String text) throws IOException {
        Bytes entry = new Bytes().u1(UTF8);
        new DataOutputStream(entry).writeUTF(text);
        return constant(entry);
    }

    private int classRef(String internalName) throws IOException {
        return constant(new Bytes().u1(CLASS).u2(text(internalName)));
    }

    private int member(int tag, String owner, String memberName, String descriptor) throws IOException {
        int nameAndType = constant(new Bytes().u1(NAME_AND_TYPE).u2(text(memberName)).u2(text(descriptor)));
        return constant(new Bytes().u1(tag).u2(classRef(owner)).u2(nameAndType));
    }

    private int constant(Bytes entry) {
        String key = entry.toString(StandardCharsets.ISO_8859_1);
        if (constants.putIfAbsent(key, constants.size() + firstConstant) == null) {
            pool.append(entry);
        }
        return constants.get(key);
    }

    private static final class Bytes extends ByteArrayOutputStream {
        Bytes u1(int value) {
            write(value);
            return this;
        }

        Bytes u2(int value) {
            return u1(value >> 8).u1(value);
        }

        Bytes u4(int value) {
            return u2(value >> 16).u2(value);
        }

        Bytes copy(ByteBuffer from, int start, int end) {
            write(from.array(), start, end - start);
            return this;
        }

        Bytes append(Bytes more) {
            write(more.buf, 0, more.count);
            return this;
        }
    }
}
