package clew.search;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One object of a plugin's class, with its copy of the subject's graphs and of the targets that it has been shown. */
abstract class Instance {
    final Host host;
    final Watchdog watchdog;
    String className;
    boolean watchesCoverage;
    /** The clock of waiting times. */
    long picks;

    private final int id;
    private Object plugin;
    private Block[] blocks;
    private RemoteTarget[] targets = new RemoteTarget[1024];

    Instance(Host host, int id) {
        this.host = host;
        this.watchdog = host.watchdog;
        this.id = id;
    }

    /** Makes the plugin, and replies whether it supports the mode, and with its name. */
    abstract void start(SearchOptions options, SearchMode mode, double share, Message reply) throws Throwable;

    /** Carries out an order that depends on the kind of plugin. */
    abstract void call(Host.Order order, ByteBuffer request, Message reply);

    final void create(ByteBuffer request, Message reply) throws Throwable {
        className = Message.text(request);
        SearchMode mode = SearchMode.values()[request.getInt()];
        SearchOptions options = new SearchOptions(this, request.getLong());
        double share = request.getDouble();
        readGraphs(request);
        start(options, mode, share, reply);
    }

    final void obey(Host.Order order, ByteBuffer request, Message reply) {
        switch (order) {
            case TARGET -> {
                RemoteTarget target = new RemoteTarget(this, request);
                if (target.slot >= targets.length) {
                    targets = Arrays.copyOf(targets, 2 * target.slot);
                }
                targets[target.slot] = target;
            }
            case COVERAGE -> {
                for (int change : Message.ints(request)) {
                    blocks[change >> 2].explored = (change & 1) != 0;
                    blocks[change >> 2].tested = (change & 2) != 0;
                }
            }
            default -> call(order, request, reply);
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

    final Message message(Message.Kind kind) {
        return new Message(host, kind).putInt(id);
    }

    final Block block(int number) {
        return number < 0 ? null : blocks[number];
    }

    final List<SearchTarget> targets(ByteBuffer request) {
        int[] slots = Message.ints(request);
        List<SearchTarget> list = new ArrayList<>(slots.length);
        for (int slot : slots) {
            list.add(targets[slot]);
        }
        return list;
    }

    final RemoteTarget target(ByteBuffer request) {
        return targets[request.getInt()];
    }

    private void readGraphs(ByteBuffer request) {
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
            graph.className = Message.text(request);
            graph.name = Message.text(request);
            graph.descriptor = Message.text(request);
            graph.blocks = pick(blocks, Message.ints(request));
            for (Block block : graph.blocks) {
                block.graph = graph;
                block.kind = Block.Kind.values()[request.getInt()];
                block.line = request.getInt();
                block.offset = request.getInt();
                block.instructions = request.getInt();
                block.successors = pick(blocks, Message.ints(request));
                block.calls = pick(graphs, Message.ints(request));
            }
        }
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
