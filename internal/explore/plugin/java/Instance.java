package clew.search;

import clew.search.Protocol.BlockKind;
import clew.search.Protocol.Command;
import clew.search.Protocol.Message;
import clew.search.Protocol.Mode;
import clew.wire.Wire;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One object of a plugin's class, with its copy of the subject's graphs and of the targets that it has been shown. */
abstract class Instance {
    final Host host;
    final int id;
    final Watchdog watchdog;
    String className;
    /** Whether the plugin has ever asked the CoverageTracker. */
    boolean watchesCoverage;
    /** The number of targets picked so far, in which waiting times are counted. */
    long picks;

    private Object plugin;
    private Block[] blocks;
    private RemoteTarget[] targets = new RemoteTarget[1024];

    Instance(Host host, int id) {
        this.host = host;
        this.watchdog = host.watchdog;
        this.id = id;
    }

    /** Makes the plugin, and replies whether it supports the mode, and with its name. */
    abstract void start(SearchOptions options, SearchMode mode, double share, Wire.Writer reply) throws Throwable;

    /** Carries out a command that depends on the kind of plugin. */
    abstract void call(int command, Wire.Reader request, Wire.Writer reply);

    final void create(Wire.Reader request, Wire.Writer reply) throws Throwable {
        className = request.getText();
        SearchMode mode = request.getInt() == Mode.CONCRETE ? SearchMode.CONCRETE : SearchMode.SYMBOLIC;
        SearchOptions options = new SearchOptions(this, request.getLong());
        double share = request.getDouble();
        readGraphs(request);
        start(options, mode, share, reply);
    }

    final void execute(int command, Wire.Reader request, Wire.Writer reply) {
        switch (command) {
            case Command.TARGET -> {
                RemoteTarget target = new RemoteTarget(this, request);
                if (target.slot >= targets.length) {
                    targets = Arrays.copyOf(targets, 2 * target.slot);
                }
                targets[target.slot] = target;
            }
            case Command.COVERAGE -> {
                for (int count = request.getInt(); count > 0; count--) {
                    Block block = blocks[request.getInt()];
                    block.explored = request.getBoolean();
                    block.tested = request.getBoolean();
                }
            }
            default -> call(command, request, reply);
        }
    }

    final void close() throws Exception {
        if (plugin instanceof AutoCloseable closeable) {
            watchdog.enter(this, "close");
            closeable.close();
            watchdog.leave();
        }
    }

    /** Calls the public constructor that takes the leading arguments and the options, or else the one without options. */
    final <T> T construct(Class<T> base, SearchOptions options, Object... leading) throws Throwable {
        watchdog.enter(this, "<init>");
        Class<?> type = Class.forName(className, false, host.plugins);
        if (!base.isAssignableFrom(type)) {
            throw watchdog.refuse(this, className + " does not extend " + base.getName()
                    + "\na strategy extends SearchStrategy and goes after -s; a heuristic extends SearchHeuristic and goes after -u");
        }
        if (!Modifier.isPublic(type.getModifiers()) || Modifier.isAbstract(type.getModifiers())) {
            throw watchdog.refuse(this, className + " must be public and not abstract");
        }
        Class<?>[] full = leading.length == 0 ? new Class<?>[] {SearchOptions.class} : new Class<?>[] {double.class, SearchOptions.class};
        Object[] arguments = Arrays.copyOf(leading, full.length);
        arguments[leading.length] = options;
        for (int count = full.length; count >= leading.length; count--) {
            for (Constructor<?> constructor : type.getConstructors()) {
                if (Arrays.equals(constructor.getParameterTypes(), Arrays.copyOf(full, count))) {
                    try {
                        plugin = constructor.newInstance(Arrays.copyOf(arguments, count));
                    } catch (InvocationTargetException wrapper) {
                        throw wrapper.getCause();
                    }
                    options.closed = true;
                    watchdog.leave();
                    return base.cast(plugin);
                }
            }
        }
        throw watchdog.refuse(this, className + " has no constructor that Clew can call\nadd: public " + type.getSimpleName()
                + (leading.length == 0 ? "(" : "(double weight, ") + "SearchOptions options)");
    }

    /** Starts a question for {@link Host#ask}. */
    final Wire.Writer question(int kind) {
        return Wire.tagged(Message.QUESTION).putInt(id).putInt(kind);
    }

    final Block block(int number) {
        return number == Protocol.NO_ID ? null : blocks[number];
    }

    final List<SearchTarget> targets(Wire.Reader request) {
        int[] slots = request.getInts();
        List<SearchTarget> list = new ArrayList<>(slots.length);
        for (int slot : slots) {
            list.add(targets[slot]);
        }
        return list;
    }

    final RemoteTarget target(Wire.Reader request) {
        return targets[request.getInt()];
    }

    private void readGraphs(Wire.Reader request) {
        MethodGraph[] graphs = new MethodGraph[request.getInt()];
        blocks = new Block[request.getInt()];
        for (int i = 0; i < graphs.length; i++) {
            graphs[i] = new MethodGraph();
        }
        for (int i = 0; i < blocks.length; i++) {
            blocks[i] = new Block();
        }
        for (MethodGraph graph : graphs) {
            graph.owner = this;
            graph.className = request.getText();
            graph.name = request.getText();
            graph.descriptor = request.getText();
            graph.blocks = pick(blocks, request.getInts());
            for (Block block : graph.blocks) {
                block.graph = graph;
                block.kind = blockKind(request.getInt());
                block.line = request.getInt();
                block.offset = request.getInt();
                block.instructions = request.getInt();
                block.successors = pick(blocks, request.getInts());
                block.calls = pick(graphs, request.getInts());
            }
        }
    }

    private static Block.Kind blockKind(int kind) {
        return switch (kind) {
            case BlockKind.ENTRY -> Block.Kind.ENTRY;
            case BlockKind.PLAIN -> Block.Kind.PLAIN;
            case BlockKind.BRANCH -> Block.Kind.BRANCH;
            case BlockKind.EXIT -> Block.Kind.EXIT;
            case BlockKind.HANDLER -> Block.Kind.HANDLER;
            default -> throw new IllegalArgumentException("unknown kind of block");
        };
    }

    final List<Block> blocks(int[] numbers) {
        return pick(blocks, numbers);
    }

    private static <T> List<T> pick(T[] all, int[] indexes) {
        List<T> picked = new ArrayList<>(indexes.length);
        for (int index : indexes) {
            picked.add(all[index]);
        }
        return List.copyOf(picked);
    }
}
