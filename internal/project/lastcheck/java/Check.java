package clew.check;

import clew.worker.Guest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Serves the requests of the last check, which lastcheck.go describes. */
public final class Check extends Guest {
    private Compiler compiler;
    private Frameworks frameworks;

    public Check() {}

    @Override
    protected boolean serve(List<String> request) throws Exception {
        List<String> args = request.subList(1, request.size());
        switch (request.get(0)) {
            case "home" -> reply(home().getPath());
            case "compile" -> compile(args);
            case "run" -> run(args.get(0), args.get(1), Integer.parseInt(args.get(2)), args.subList(3, args.size()));
            default -> throw new IllegalArgumentException(request.get(0));
        }
        return watch().isFit();
    }

    private void compile(List<String> args) throws IOException {
        watch().exempt(true);
        try {
            if (compiler == null) {
                compiler = new Compiler();
            }
            for (String[] error : compiler.compile(Path.of(args.get(0)), args.get(1), args.get(2), args.subList(3, args.size()))) {
                reply(error);
            }
        } finally {
            watch().exempt(false);
        }
    }

    private void run(String classes, String testClass, int junit, List<String> only) throws Exception {
        TestLoader loader;
        Runner runner;
        watch().exempt(true);
        try {
            watch().reset();
            if (frameworks == null) {
                frameworks = new Frameworks(watch().classpath());
            }
            loader = new TestLoader(classes, frameworks);
            Thread.currentThread().setContextClassLoader(loader);
            runner = frameworks.runnerFor(junit, loader.usesMockito());
        } finally {
            watch().exempt(false);
        }
        try (loader) {
            Results results = new Results(watch(), this::reply);
            try {
                runner.run(loader.loadClass(testClass), only, results);
            } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
                results.finish(null, Reflect.unwrap(e));
            }
            results.close();
        }
    }
}
