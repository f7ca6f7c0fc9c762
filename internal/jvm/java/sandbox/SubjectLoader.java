package clew.worker;

import java.net.URLClassLoader;

/** Loads a fresh copy of the subject and its libraries. */
public class SubjectLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final JarClasses jars;

    public SubjectLoader(JarClasses jars, JdkLoader parent) {
        super(jars.classpath, parent);
        this.jars = jars;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        JarClasses.Found found = jars.find(name);
        if (found == null) {
            return super.findClass(name);
        }
        describePackage(name.substring(0, Math.max(name.lastIndexOf('.'), 0)), found);
        return defineClass(name, found.bytes().duplicate(), found.source());
    }

    private void describePackage(String name, JarClasses.Found found) {
        if (!name.isEmpty() && found.manifest() != null && getDefinedPackage(name) == null) {
            try {
                definePackage(name, found.manifest(), found.source().getLocation());
            } catch (IllegalArgumentException definedByAnotherThread) {
                return;
            }
        }
    }
}
