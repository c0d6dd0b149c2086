package dev.arrowsmith.internal.abi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Memory;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Links a stream's own three callbacks, both ways. */
public final class StreamCalls {
    // The byte offset of each member of an ArrowArrayStream.
    public static final int GET_SCHEMA = 0;
    public static final int GET_NEXT = GET_SCHEMA + Long.BYTES;
    public static final int GET_LAST_ERROR = GET_NEXT + Long.BYTES;
    public static final int RELEASE = GET_LAST_ERROR + Long.BYTES;
    public static final int PRIVATE_DATA = RELEASE + Long.BYTES;
    public static final int SIZE = PRIVATE_DATA + Long.BYTES;

    private static final int EINVAL = 22;
    private static final int MAX_MESSAGE = 1 << 20;

    private static final FunctionDescriptor GET = FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG);
    private static final FunctionDescriptor LAST_ERROR = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG);
    private static final MethodHandle CALL_GET = Linker.nativeLinker().downcallHandle(GET);
    private static final MethodHandle CALL_LAST_ERROR = Linker.nativeLinker().downcallHandle(LAST_ERROR);

    private static final long GET_SCHEMA_STUB = Calls.stub(MethodHandles.lookup(), "onGetSchema", GET);
    private static final long GET_NEXT_STUB = Calls.stub(MethodHandles.lookup(), "onGetNext", GET);
    private static final long GET_LAST_ERROR_STUB = Calls.stub(MethodHandles.lookup(), "onGetLastError", LAST_ERROR);

    private StreamCalls() {}

    /** Does for the stream's callbacks what {@link Calls#link} does. Its source may well fill the heap. */
    static void link() {
        try {
            for (int i = 0; i < Memory.CALLS_TO_LINK; i++) {
                int _ = (int) CALL_GET.invokeExact(Callbacks.at(GET_SCHEMA_STUB), 0L, 0L);
                int _ = (int) CALL_GET.invokeExact(Callbacks.at(GET_NEXT_STUB), 0L, 0L);
                long _ = (long) CALL_LAST_ERROR.invokeExact(Callbacks.at(GET_LAST_ERROR_STUB), 0L);
            }
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** Has a producer fill an {@code ArrowSchema}. */
    public static void getSchema(long stream, long schema) {
        get(stream, GET_SCHEMA, "get_schema", schema);
    }

    /** Has a producer fill an {@code ArrowArray}, which it leaves released at the end of the stream. */
    public static void getNext(long stream, long array) {
        get(stream, GET_NEXT, "get_next", array);
    }

    private static void get(long stream, int member, String name, long out) {
        long callback = Memory.getLong(stream + member);
        if (!Memory.isPlausible(callback, 1)) {
            throw new ArrowException(Code.NULL, "The stream's " + name + " callback is NULL");
        }
        try {
            int code = (int) CALL_GET.invokeExact(MemorySegment.ofAddress(callback), stream, out);
            if (code != 0) {
                throw new ArrowException(
                        Code.STREAM, "The producer's " + name + " failed with error code " + code + lastError(stream));
            }
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    private static String lastError(long stream) throws Throwable {
        long callback = Memory.getLong(stream + GET_LAST_ERROR);
        long text = callback == 0 ? 0 : (long) CALL_LAST_ERROR.invokeExact(MemorySegment.ofAddress(callback), stream);
        return Memory.isPlausible(text, MAX_MESSAGE) ? ": " + new String(Memory.cString(text, MAX_MESSAGE), UTF_8) : "";
    }

    static void install(long stream) {
        Memory.putLong(stream + GET_SCHEMA, GET_SCHEMA_STUB);
        Memory.putLong(stream + GET_NEXT, GET_NEXT_STUB);
        Memory.putLong(stream + GET_LAST_ERROR, GET_LAST_ERROR_STUB);
    }

    // An exception that left one of these upcalls would end the JVM.

    static int onGetSchema(long stream, long schema) {
        try {
            return stream == 0 ? EINVAL : exportOf(stream).getSchema(schema);
        } catch (Throwable e) {
            return EINVAL;
        }
    }

    static int onGetNext(long stream, long array) {
        try {
            return stream == 0 ? EINVAL : exportOf(stream).getNext(array);
        } catch (Throwable e) {
            return EINVAL;
        }
    }

    static long onGetLastError(long stream) {
        try {
            return stream == 0 ? 0 : exportOf(stream).getLastError();
        } catch (Throwable e) {
            return 0;
        }
    }

    private static ExportedStream exportOf(long stream) {
        return (ExportedStream)
                requireNonNull(ExportTable.get(Struct.STREAM.ticket(Struct.STREAM.requireLive(stream))));
    }
}
