package dev.arrowsmith.internal.stream;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Has the JVM remove the files that are still being written when it exits, as on SIGTERM. {@code deleteOnExit} does so
 * after the application's own shutdown hooks, which may yet finish a file. But it never forgets a name, so it is given
 * only those that are left once the shutdown has begun.
 */
final class UnfinishedFiles {
    private static final Set<Path> FILES = new HashSet<>();

    private static boolean hooked;
    private static boolean exiting;

    private UnfinishedFiles() {}

    static synchronized void add(Path file) {
        if (!file.getFileSystem().equals(FileSystems.getDefault())) {
            return;
        }
        if (!hooked) {
            hook();
        }
        FILES.add(file);
        if (exiting) {
            file.toFile().deleteOnExit();
        }
    }

    static synchronized void remove(Path file) {
        FILES.remove(file);
    }

    private static void hook() {
        Thread hook = new Thread(null, UnfinishedFiles::onExit, "arrowsmith-files", 0, false);
        hook.setContextClassLoader(null);
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException shutdownHasBegun) {
            exiting = true;
        }
        hooked = true;
    }

    private static synchronized void onExit() {
        exiting = true;
        FILES.forEach(file -> file.toFile().deleteOnExit());
    }
}
