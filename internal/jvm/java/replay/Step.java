package clew.worker;

import clew.wire.Wire;
import clew.worker.Protocol.StepKind;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import jdk.internal.event.ClewEnvironment;

/** One statement of a test, with its arguments built: a Step of package testcase. Each kind has a case in {@link #run}. */
final class Step {
    final Object[] args;

    private final Replay replay;
    private final Linker linker;
    private final int kind;
    private final MemberRef member;
    private final Object receiver;

    /** The encoded answers of a stub or a mock, by the name and descriptor of their methods. */
    private final Map<String, Wire.Reader> answers = new LinkedHashMap<>();

    Step(Wire.Reader in, Replay replay, Linker linker) throws ReflectiveOperationException {
        this.replay = replay;
        this.linker = linker;
        kind = in.getInt();
        member = MemberRef.read(in);
        receiver = Values.read(in, linker, replay.results);
        args = new Object[in.getInt()];
        for (int i = 0; i < args.length; i++) {
            args[i] = Values.read(in, linker, replay.results);
            noteStrings(args[i]);
        }
        for (int count = in.getInt(); count > 0; count--) {
            answers.put(in.getText(), new Wire.Reader(in.getBytes()));
        }
    }

    /** Tells the guard which strings the test made up, since a file with such a name is meant to be missing. */
    private void noteStrings(Object argument) {
        boolean makesFile = member.owner().equals("java/io/File") || member.owner().startsWith("java/nio/file/");
        for (Object element : argument instanceof String[] texts ? texts : new Object[] {argument}) {
            if (element instanceof String text) {
                ClewEnvironment.noteArgument(text, makesFile);
            }
        }
    }

    /** Returns the step's result. Whatever the subject throws is wrapped in an InvocationTargetException. */
    Object run() throws ReflectiveOperationException, IOException {
        if (receiver == null && (kind == StepKind.SET_FIELD || kind == StepKind.CALL && !member.isStatic())) {
            throw new InvocationTargetException(new NullPointerException());
        }
        return switch (kind) {
            case StepKind.NEW -> call("<init>");
            case StepKind.CALL -> call(member.name());
            case StepKind.GET_FIELD -> member.name().equals(Protocol.CLASS_LITERAL)
                    ? linker.type(member.owner())
                    : linker.field(member.owner(), member.name()).get(receiver);
            case StepKind.SET_FIELD -> {
                linker.field(member.owner(), member.name()).set(receiver, args[0]);
                yield null;
            }
            case StepKind.LET -> args[0];
            case StepKind.STUB -> stub();
            case StepKind.MOCK -> mock();
            case StepKind.PROVIDE -> replay.surroundings.provide(member, args);
            case StepKind.REQUEST -> request();
            default -> throw new IllegalArgumentException("unknown kind of step");
        };
    }

    /** Returns the descriptor with which the result is recorded, if this is the last step. V records none. */
    String resultType() {
        return switch (kind) {
            case StepKind.NEW, StepKind.STUB -> "L" + member.owner() + ";";
            case StepKind.CALL, StepKind.GET_FIELD, StepKind.REQUEST -> member.resultType();
            default -> "V";
        };
    }

    private Object call(String name) throws ReflectiveOperationException {
        replay.methods.add(member.owner() + "." + name);
        replay.pauseClock();
        Object callable = linker.callable(member.owner(), name, member.descriptor(), member.isStatic());
        replay.resumeClock();
        return Linker.call(callable, member.isStatic() ? null : receiver, args);
    }

    private Object request() throws ReflectiveOperationException {
        replay.methods.add(member.owner() + "." + member.name());
        return Requests.send(receiver, (String[]) args[0], linker, replay);
    }

    private Object stub() throws ReflectiveOperationException, IOException {
        replay.pauseClock();
        StubClass stub = linker.stub(member.owner(), member.descriptor(), new ArrayList<>(answers.keySet()));
        replay.resumeClock();
        return stub.instantiate(args, readAnswers());
    }

    private Object mock() throws ReflectiveOperationException, IOException {
        if (member.isStatic()) {
            return MockClass.mockStatic(linker.type("L" + member.owner() + ";"), readAnswers(), replay.calls, replay.step);
        }
        replay.pauseClock();
        MockClass mock = linker.mock(member.owner());
        replay.resumeClock();
        return mock.instantiate(readAnswers(), replay.calls, replay.step);
    }

    private Map<String, Answer> readAnswers() throws ReflectiveOperationException {
        Map<String, Answer> read = new LinkedHashMap<>();
        for (Map.Entry<String, Wire.Reader> answer : answers.entrySet()) {
            read.put(answer.getKey(), Answer.read(answer.getValue(), linker, replay.results));
        }
        return read;
    }
}
