package clew.worker;

import clew.wire.Wire;

/** A constructor, method or field that a test names: a Member of package testcase. */
record MemberRef(String owner, String name, String descriptor, boolean isStatic) {
    static MemberRef read(Wire.Reader in) {
        return new MemberRef(in.getText(), in.getText(), in.getText(), in.getBoolean());
    }

    /** Returns the descriptor of a method's result, or of a field. */
    String resultType() {
        return descriptor.substring(descriptor.lastIndexOf(')') + 1);
    }
}
