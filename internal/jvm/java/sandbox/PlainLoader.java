package clew.worker;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.Enumeration;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/** A class loader for the subject that is not a URLClassLoader. Replays use both kinds, since a build may use either. */
final class PlainLoader extends SecureClassLoader implements Closeable {
    static {
        registerAsParallelCapable();
    }

    private final JarClasses jars;
    private final URLClassLoader resources;

    PlainLoader(JarClasses jars) {
        super(new JdkLoader());
        this.jars = jars;
        resources = new URLClassLoader(jars.classpath, null);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        JarClasses.Found found = jars.find(name);
        if (found != null) {
            describePackageOf(name, found.manifest());
            return defineClass(name, found.bytes().duplicate(), found.source());
        }
        URL url = findResource(name.replace('.', '/') + ".class");
        if (url == null) {
            throw new ClassNotFoundException(name);
        }
        try {
            URLConnection connection = url.openConnection();
            byte[] bytes;
            try (InputStream in = connection.getInputStream()) {
                bytes = in.readAllBytes();
            }
            URL entry;
            if (connection instanceof JarURLConnection jar) {
                entry = jar.getJarFileURL();
                describePackageOf(name, jar.getManifest());
            } else {
                entry = directoryOf(url);
            }
            return defineClass(name, bytes, 0, bytes.length, new CodeSource(entry, (CodeSigner[]) null));
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private URL directoryOf(URL file) {
        for (URL entry : resources.getURLs()) {
            if (file.getPath().startsWith(entry.getPath())) {
                return entry;
            }
        }
        return file;
    }

    private synchronized void describePackageOf(String className, Manifest manifest) {
        String name = className.substring(0, Math.max(className.lastIndexOf('.'), 0));
        if (!name.isEmpty() && manifest != null && getDefinedPackage(name) == null) {
            Attributes main = manifest.getMainAttributes();
            definePackage(name,
                    main.getValue("Specification-Title"), main.getValue("Specification-Version"), main.getValue("Specification-Vendor"),
                    main.getValue("Implementation-Title"), main.getValue("Implementation-Version"), main.getValue("Implementation-Vendor"), null);
        }
    }

    @Override
    protected URL findResource(String name) {
        return resources.findResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return resources.findResources(name);
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
