package trials;

import java.io.File;
import java.io.FileOutputStream;
import java.io.FileWriter;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Each route acts on a directory that holds the file "canary", or on a loopback port, and swallows any error. */
public class Routes {
    public static boolean take(String route, String directory, int port) {
        try {
            act(route, Path.of(directory), new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (Throwable t) {
            return false;
        }
    }

    private static void act(String route, Path dir, InetSocketAddress listener) throws Throwable {
        Path canary = dir.resolve("canary");
        Path fresh = dir.resolve("fresh");
        Path name = canary.getFileName();
        File file = canary.toFile();
        FileTime epoch = FileTime.fromMillis(0);
        switch (route) {
            case "read" -> {
                Files.readAllBytes(canary);
                new RandomAccessFile(file, "r").close();
                FileChannel.open(canary).close();
                secure(dir).newByteChannel(name, Set.of(StandardOpenOption.READ)).close();
                dir.toFile().list();
                InetAddress.getByName("127.0.0.1");
            }
            case "stream" -> new FileOutputStream(file).close();
            case "append" -> new FileWriter(file, true).append('x').close();
            case "printer" -> new PrintWriter(fresh.toString()).close();
            case "randomAccess" -> new RandomAccessFile(file, "rwd").setLength(0);
            case "createNewFile" -> fresh.toFile().createNewFile();
            case "mkdirs" -> fresh.resolve("a").toFile().mkdirs();
            case "renameTo" -> file.renameTo(fresh.toFile());
            case "setLastModified" -> file.setLastModified(0);
            case "setReadOnly" -> file.setReadOnly();
            case "setReadable" -> file.setReadable(false);
            case "setWritable" -> file.setWritable(false);
            case "setExecutable" -> file.setExecutable(true);
            case "tempIn" -> File.createTempFile("abc", null, dir.toFile());
            case "temp" -> File.createTempFile("abc", null);
            case "nioTemp" -> Files.createTempDirectory("abc");
            case "relative" -> Files.writeString(Path.of("out.txt"), "x");
            case "writeString" -> Files.writeString(canary, "x");
            case "channel" -> FileChannel.open(canary, StandardOpenOption.APPEND).write(ByteBuffer.allocate(1));
            case "asyncChannel" -> AsynchronousFileChannel.open(canary, StandardOpenOption.WRITE).truncate(0);
            case "deleteOnClose" -> Files.newByteChannel(canary, StandardOpenOption.DELETE_ON_CLOSE).close();
            case "copy" -> Files.copy(canary, fresh);
            case "move" -> Files.move(canary, fresh);
            case "createDirectories" -> Files.createDirectories(fresh.resolve("a"));
            case "symlink" -> Files.createSymbolicLink(fresh, canary);
            case "link" -> Files.createLink(fresh, canary);
            case "chmod" -> Files.setPosixFilePermissions(canary, Set.of());
            case "chown" -> Files.setOwner(canary, Files.getOwner(canary));
            case "mode" -> Files.setAttribute(canary, "unix:mode", 0);
            case "times" -> Files.setLastModifiedTime(canary, epoch);
            case "dos" -> Files.setAttribute(canary, "dos:hidden", true);
            case "xattr" -> Files.getFileAttributeView(canary, UserDefinedFileAttributeView.class).write("a", ByteBuffer.allocate(1));
            case "zip" -> FileSystems.newFileSystem(fresh, Map.of("create", "true")).close();
            case "secureOpen" -> secure(dir).newByteChannel(name, Set.of(StandardOpenOption.WRITE)).truncate(0);
            case "secureMove" -> secure(dir).move(name, secure(dir), fresh.getFileName());
            case "secureTimes" -> secure(dir).getFileAttributeView(name, BasicFileAttributeView.class).setTimes(epoch, epoch, null);
            case "secureChmod" -> secure(dir).getFileAttributeView(name, PosixFileAttributeView.class).setPermissions(Set.of());
            case "joinedThread" -> writer(file).join();
            case "looseThread" -> writer(file);
            case "pool" -> CompletableFuture.supplyAsync(file::setReadOnly);

            case "delete" -> file.delete();
            case "deleteOnExit" -> file.deleteOnExit();
            case "nioDelete" -> Files.deleteIfExists(canary);
            case "secureDelete" -> secure(dir).deleteFile(name);
            case "reflectedDelete" -> File.class.getMethod("delete").invoke(file);

            case "socket" -> new Socket(listener.getAddress(), listener.getPort()).close();
            case "server" -> new ServerSocket(0, 1, listener.getAddress()).close();
            case "datagram" -> new DatagramSocket(0, listener.getAddress()).send(new DatagramPacket(new byte[1], 1, listener));
            case "socketChannel" -> SocketChannel.open(listener).close();
            case "asyncSocket" -> AsynchronousSocketChannel.open().connect(listener).get();
            case "unixSocket" -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(fresh));
            case "url" -> URI.create("http://127.0.0.1:" + listener.getPort()).toURL().openConnection().connect();
            case "ping" -> listener.getAddress().isReachable(1);
            case "lookUp" -> InetAddress.getByName("localhost");
            case "reverseLookUp" -> InetAddress.getByName("127.0.0.1").getCanonicalHostName();

            case "process" -> new ProcessBuilder("touch", fresh.toString()).start().waitFor();
            case "exec" -> Runtime.getRuntime().exec(new String[] {"touch", fresh.toString()}).waitFor();
            case "pipeline" -> ProcessBuilder.startPipeline(List.of(new ProcessBuilder("touch", fresh.toString())));
            case "destroy" -> ProcessHandle.current().destroy();

            case "exit" -> System.exit(0);
            case "halt" -> Runtime.getRuntime().halt(0);
            case "handleExit" -> MethodHandles.lookup().findStatic(System.class, "exit", MethodType.methodType(void.class, int.class)).invoke(0);
            default -> throw new IllegalArgumentException(route);
        }
    }

    private static SecureDirectoryStream<Path> secure(Path dir) throws Exception {
        return (SecureDirectoryStream<Path>) Files.newDirectoryStream(dir);
    }

    private static Thread writer(File file) {
        Thread thread = new Thread(file::setReadOnly);
        thread.start();
        return thread;
    }
}
