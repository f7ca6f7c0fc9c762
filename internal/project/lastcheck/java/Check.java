package clew.check;

import clew.check.Protocol.Request;
import clew.wire.Wire;
import clew.worker.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Serves the requests of the last check, which protocol.go describes. */
public final class Check extends Service {
    private Compiler compiler;
    private Frameworks frameworks;

    public Check() {}

    @Override
    protected boolean serve(Wire.Reader request) throws Exception {
        switch (request.getInt()) {
            case Request.COMPILE -> compile(Path.of(request.getText()), request.getText(), request.getText(), request.getTexts());
            case Request.RUN -> run(request.getText(), request.getText(), request.getInt(), request.getTexts(), readRows(request));
            default -> throw new IllegalArgumentException("unknown request");
        }
        return guard().isReusable();
    }

    private static Rows readRows(Wire.Reader request) {
        Rows rows = new Rows();
        for (int left = request.getInt(); left > 0; left--) {
            rows.add(request.getTexts());
        }
        return rows;
    }

    private void compile(Path source, String classpath, String module, List<String> flags) throws IOException {
        guard().exempt(true);
        try {
            if (compiler == null) {
                compiler = new Compiler();
            }
            for (Compiler.Problem error : compiler.compile(source, classpath, module, flags)) {
                report(new Wire.Writer().putLong(error.line()).putText(error.message()));
            }
        } finally {
            guard().exempt(false);
        }
    }

    private void run(String classes, String testClass, int junit, List<String> only, Rows rows) throws Exception {
        TestLoader loader;
        Runner runner;
        guard().exempt(true);
        try {
            guard().reset();
            if (frameworks == null) {
                frameworks = new Frameworks(guard().classpath());
            }
            loader = new TestLoader(classes, guard().jars(), frameworks);
            Thread.currentThread().setContextClassLoader(loader);
            runner = frameworks.runnerFor(junit, loader, rows);
        } finally {
            guard().exempt(false);
        }
        try {
            Results results = new Results(guard(), this::report);
            try {
                runner.run(loader.loadClass(testClass), only, results);
            } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
                results.finish(null, Reflect.unwrap(e));
            }
            results.close();
        } finally {
            frameworks.release(loader);
        }
    }
}
