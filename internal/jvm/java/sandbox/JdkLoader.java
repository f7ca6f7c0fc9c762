package clew.worker;

import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;

/**
 * The parent of every loader of a subject. It shows the JDK and nothing of the worker. The platform class loader would do
 * that too, but some of the JDK's services, such as its random generators, need the system class loader as an ancestor.
 */
public final class JdkLoader extends ClassLoader {
    private final ClassLoader platform = getPlatformClassLoader();

    public JdkLoader() {
        this(JdkLoader.class.getClassLoader());
    }

    /** Has another ancestor, of which it shows nothing either. That must descend from the system class loader. */
    public JdkLoader(ClassLoader ancestor) {
        super(ancestor);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return platform.loadClass(name);
    }

    @Override
    public URL getResource(String name) {
        return platform.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return platform.getResources(name);
    }
}
