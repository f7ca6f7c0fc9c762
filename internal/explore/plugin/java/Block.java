package clew.search;

import java.util.List;

/** A node of a method's high-level control-flow graph. Blocks can be map keys. */
public final class Block {
    /** What a block is. */
    public enum Kind {
        /** The start of a method, up to its first other block. */
        ENTRY,
        /** The code from one side of a branch up to the next block. */
        PLAIN,
        /** A conditional jump or a switch. */
        BRANCH,
        /** A return or a throw. */
        EXIT,
        /** The start of a catch or finally. */
        HANDLER
    }

    Kind kind;
    MethodGraph graph;
    int line;
    int offset;
    int instructions;
    List<Block> successors;
    List<MethodGraph> calls;
    boolean explored;
    boolean tested;

    Block() {}

    public Kind getKind() {
        return kind;
    }

    public MethodGraph getCFG() {
        return graph;
    }

    /** The line in the source, or 0 if the class does not say. */
    public int getLine() {
        return line;
    }

    /** The offset in the method's bytecode. */
    public int getOffset() {
        return offset;
    }

    /** The number of bytecode instructions from here to the next block. */
    public int getInstructionCount() {
        return instructions;
    }

    /** Leaves out handlers. For a branch: the jump not taken and then taken, or a switch's default and then its cases. */
    public List<Block> getSuccessors() {
        return successors;
    }

    /** The subject's methods that the block may call. */
    public List<MethodGraph> getCalls() {
        return calls;
    }

    @Override
    public String toString() {
        return graph + "@" + offset;
    }
}
