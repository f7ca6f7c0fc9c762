package clew.worker;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jdk.internal.event.ClewEnvironment;

/**
 * Sends the request of a Request step through the subject's own MockMvc, and gathers the facts about the response that
 * package testcase defines. Spring is called by reflection, and by the methods' names, since their classes vary with its version.
 */
final class Requests {
    private static final String SPRING = "org/springframework/";
    private static final String ERRORS_PREFIX = "org.springframework.validation.BindingResult.";

    /** Spring, Jackson and a validator load thousands of classes for their first request. */
    private static final long START_NANOS = 20_000_000_000L;

    private final Linker linker;
    private final String[] parts;
    private final Map<String, Object> facts = new HashMap<>();

    private Requests(Linker linker, String[] parts) {
        this.linker = linker;
        this.parts = parts;
    }

    /** Returns the facts. An exception that leaves the controller is wrapped in an InvocationTargetException, and in nothing else. */
    static Object send(Object controller, String[] parts, Linker linker, Replay replay) throws ReflectiveOperationException {
        replay.deadline += START_NANOS;
        Requests requests = new Requests(linker, parts);
        try {
            requests.read(call(call(requests.mockMvc(controller), "perform", requests.request()), "andReturn"));
        } catch (InvocationTargetException e) {
            Throwable thrown = e.getCause();
            boolean isWrapper = thrown.getClass().getName().endsWith("ServletException") && thrown.getCause() != null;
            throw isWrapper ? new InvocationTargetException(thrown.getCause()) : e;
        }
        // A proxy is recorded as an object of no particular class, as the interpreter's map is.
        return Proxy.newProxyInstance(null, new Class<?>[] {Map.class}, (proxy, method, args) -> method.invoke(requests.facts, args));
    }

    private Object mockMvc(Object controller) throws ReflectiveOperationException {
        Object builder = call(type("test/web/servlet/setup/MockMvcBuilders"), "standaloneSetup", (Object) new Object[] {controller});
        List<Object> advice = new ArrayList<>();
        for (int i = 0; i < parts.length; i += 3) {
            switch (parts[i]) {
                case Protocol.PART_ADVICE -> advice.add(construct(parts[i + 1], "()V"));
                case Protocol.PART_RESOLVER -> call(builder, "setCustomArgumentResolvers",
                        arrayOf("web/method/support/HandlerMethodArgumentResolver", construct(parts[i + 1], "()V")));
                case Protocol.PART_VIEWS -> call(builder, "setViewResolvers", arrayOf("web/servlet/ViewResolver", construct(
                        SPRING + "web/servlet/view/InternalResourceViewResolver", "(Ljava/lang/String;Ljava/lang/String;)V", parts[i + 2], "")));
                default -> { }
            }
        }
        if (!advice.isEmpty()) {
            call(builder, "setControllerAdvice", (Object) advice.toArray());
        }
        // Spring looks for its profiles among the environment variables, and a standalone MockMvc has no use for them.
        ClewEnvironment.paused = true;
        try {
            return call(builder, "build");
        } finally {
            ClewEnvironment.paused = false;
        }
    }

    private Object request() throws ReflectiveOperationException {
        List<Object> variables = new ArrayList<>();
        for (int i = 0; i < parts.length; i += 3) {
            if (parts[i].equals(Protocol.PART_VARIABLE)) {
                variables.add(parts[i + 2]);
            }
        }
        Object request = call(type("test/web/servlet/request/MockMvcRequestBuilders"), parts[1].toLowerCase(Locale.ROOT), parts[2], variables.toArray());
        for (int i = 0; i < parts.length; i += 3) {
            String value = parts[i + 2];
            switch (parts[i]) {
                case Protocol.PART_PARAM -> call(request, "param", parts[i + 1], new String[] {value});
                case Protocol.PART_HEADER -> call(request, "header", parts[i + 1], new Object[] {value});
                case Protocol.PART_PRINCIPAL -> call(request, "principal", (Principal) () -> value);
                case Protocol.PART_BODY -> call(call(request, "contentType", "application/json"), "content", value);
                default -> { }
            }
        }
        return request;
    }

    private void read(Object result) throws ReflectiveOperationException {
        Object response = call(result, "getResponse");
        facts.put(Protocol.FACT_STATUS, call(response, "getStatus"));
        facts.put(Protocol.FACT_REASON, call(response, "getErrorMessage"));
        facts.put(Protocol.FACT_REDIRECT, call(response, "getRedirectedUrl"));
        for (Object name : (Collection<?>) call(response, "getHeaderNames")) {
            facts.put(Protocol.FACT_HEADER + name, call(response, "getHeader", name));
        }
        addAll(Protocol.FACT_FLASH, call(result, "getFlashMap"));
        Object modelAndView = call(result, "getModelAndView");
        if (modelAndView != null) {
            facts.put(Protocol.FACT_VIEW, call(modelAndView, "getViewName"));
            Map<?, ?> model = (Map<?, ?>) call(modelAndView, "getModel");
            addAll(Protocol.FACT_MODEL, model);
            for (Map.Entry<?, ?> entry : model.entrySet()) {
                if (entry.getKey().toString().startsWith(ERRORS_PREFIX)) {
                    addErrors(entry.getKey().toString().substring(ERRORS_PREFIX.length()), entry.getValue());
                }
            }
        }
        facts.put(Protocol.FACT_TEXT, call(response, "getContentAsString"));
        if (String.valueOf(call(response, "getContentType")).contains("json")) {
            JsonFacts.add(new String((byte[]) call(response, "getContentAsByteArray"), StandardCharsets.UTF_8), facts);
        }
    }

    private void addAll(String prefix, Object attributes) {
        if (attributes instanceof Map<?, ?> map) {
            map.forEach((name, value) -> facts.put(prefix + name, value));
        }
    }

    private void addErrors(String form, Object errors) throws ReflectiveOperationException {
        facts.put(Protocol.FACT_ERRORS + form, call(errors, "getErrorCount"));
        for (Object error : (List<?>) call(errors, "getFieldErrors")) {
            facts.merge(Protocol.FACT_ERROR + form + ":" + call(error, "getField"), String.valueOf(call(error, "getCode")), (first, second) -> "");
        }
    }

    private Class<?> type(String nameInSpring) throws ClassNotFoundException {
        return linker.type("L" + SPRING + nameInSpring + ";");
    }

    private Object construct(String owner, String descriptor, Object... args) throws ReflectiveOperationException {
        return Linker.call(linker.callable(owner, "<init>", descriptor, false), null, args);
    }

    private Object arrayOf(String elementType, Object element) throws ClassNotFoundException {
        Object array = Array.newInstance(type(elementType), 1);
        Array.set(array, 0, element);
        return array;
    }

    /** Calls the public method that takes the arguments. It is a static one if the receiver is a class. */
    private static Object call(Object receiver, String name, Object... args) throws ReflectiveOperationException {
        for (Method method : (receiver instanceof Class<?> type ? type : receiver.getClass()).getMethods()) {
            if (method.getName().equals(name) && takes(method.getParameterTypes(), args) && method.trySetAccessible()) {
                return method.invoke(receiver, args);
            }
        }
        throw new NoSuchMethodException("this version of Spring has no " + name);
    }

    private static boolean takes(Class<?>[] params, Object[] args) {
        for (int i = 0; i < params.length; i++) {
            if (i >= args.length || !params[i].isInstance(args[i])) {
                return false;
            }
        }
        return params.length == args.length;
    }
}
