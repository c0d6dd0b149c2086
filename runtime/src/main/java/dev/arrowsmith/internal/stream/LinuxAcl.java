package dev.arrowsmith.internal.stream;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrowsmith.internal.error.Failures;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;

/** A file's access control list on Linux, which the JDK does not show. Elsewhere no file has one. */
final class LinuxAcl {
    private static final String ATTRIBUTE = "system.posix_acl_access";
    private static final int MAX_BYTES = 64 << 10;
    private static final int ENODATA = 61;
    private static final int ENOTSUP = 95;

    private LinuxAcl() {}

    static boolean isAbsent(Path file) {
        return !isOnLinux(file) || meansAbsent(Libc.call(Libc.GET, file, MemorySegment.NULL, 0L));
    }

    /** Removes a list, such as one that the folder handed down. Returns whether the file now has none. */
    static boolean remove(Path file) {
        return isAbsent(file) || Libc.call(Libc.REMOVE, file) == 0;
    }

    /** Returns whether the second file now has the list of the first, or like it has none. */
    static boolean copy(Path from, Path to) {
        if (isAbsent(from)) {
            return remove(to);
        }
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment list = arena.allocate(MAX_BYTES);
            long size = Libc.call(Libc.GET, from, list, list.byteSize());
            return size > 0 && Libc.call(Libc.SET, to, list, size, 0) == 0;
        }
    }

    private static boolean meansAbsent(long result) {
        return result == -ENODATA || result == -ENOTSUP;
    }

    private static boolean isOnLinux(Path file) {
        return "Linux".equals(System.getProperty("os.name"))
                && file.getFileSystem().equals(FileSystems.getDefault());
    }

    /** Linked at first use, and so only on Linux. */
    private static final class Libc {
        static final MethodHandle GET = function("getxattr", JAVA_LONG, ADDRESS, JAVA_LONG);
        static final MethodHandle SET = function("setxattr", JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
        static final MethodHandle REMOVE = function("removexattr", JAVA_INT);

        /** Returns the function's result, or its error number negated. */
        static long call(MethodHandle function, Path file, Object... rest) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment errno = arena.allocate(Linker.Option.captureStateLayout());
                byte[] name = file.toString().getBytes(Charset.forName(System.getProperty("native.encoding")));
                Object[] arguments = new Object[3 + rest.length];
                arguments[0] = errno;
                arguments[1] = arena.allocateFrom(JAVA_BYTE, Arrays.copyOf(name, name.length + 1));
                arguments[2] = arena.allocateFrom(ATTRIBUTE);
                System.arraycopy(rest, 0, arguments, 3, rest.length);
                long result = ((Number) function.invokeWithArguments(arguments)).longValue();
                return result < 0 ? -errno.get(JAVA_INT, 0) : result;
            } catch (Throwable e) {
                throw Failures.unchecked(e);
            }
        }

        private static MethodHandle function(String name, MemoryLayout result, MemoryLayout... rest) {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(
                    linker.defaultLookup().find(name).orElseThrow(),
                    FunctionDescriptor.of(result, ADDRESS, ADDRESS).appendArgumentLayouts(rest),
                    Linker.Option.captureCallState("errno"));
        }
    }
}
