package clew.search;

import java.util.List;

/** The high-level control-flow graph of one method of the subject. */
public final class MethodGraph {
    Instance owner;
    String className;
    String name;
    String descriptor;
    List<Block> blocks;

    MethodGraph() {}

    /** A binary name, such as {@code com.example.Cart$Item}. */
    public String getClassName() {
        return className;
    }

    public String getName() {
        return name;
    }

    /** The JVM's descriptor, such as {@code (I)V}. */
    public String getDescriptor() {
        return descriptor;
    }

    /** All the blocks. The first is the entry. */
    public List<Block> getBlocks() {
        return blocks;
    }

    @Override
    public String toString() {
        return className + "." + name + descriptor;
    }
}
