package dev.arrowsmith.internal.abi;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Links the release callbacks, both ways. There is one static stub for each, since a new one takes microseconds. */
final class Calls {
    private static final FunctionDescriptor RELEASE = FunctionDescriptor.ofVoid(JAVA_LONG);
    private static final MethodHandle CALL_RELEASE = Linker.nativeLinker().downcallHandle(RELEASE);

    private static final long RELEASE_SCHEMA = stub(MethodHandles.lookup(), "releaseSchema", RELEASE);
    private static final long RELEASE_ARRAY = stub(MethodHandles.lookup(), "releaseArray", RELEASE);
    private static final long RELEASE_STREAM = stub(MethodHandles.lookup(), "releaseStream", RELEASE);

    private Calls() {}

    /**
     * Has the JDK link both directions: on a full heap it could not, and in an upcall that ends the JVM. It must run
     * after this class is initialized, since the JDK links a handle anew then.
     */
    static void link() {
        long released = Arena.global().allocate(ArrayStruct.SIZE).address();
        for (int i = 0; i < Memory.CALLS_TO_LINK; i++) {
            release(RELEASE_SCHEMA, released);
            release(RELEASE_ARRAY, released);
            release(RELEASE_STREAM, released);
        }
    }

    static long releaseStub(Struct struct) {
        return struct == Struct.SCHEMA ? RELEASE_SCHEMA : struct == Struct.ARRAY ? RELEASE_ARRAY : RELEASE_STREAM;
    }

    static void release(long callback, long struct) {
        try {
            CALL_RELEASE.invokeExact(Callbacks.at(callback), struct);
        } catch (Throwable e) {
            throw Failures.unchecked(e);
        }
    }

    /** Returns a function pointer to a static method of the lookup's class, which must never throw. */
    static long stub(MethodHandles.Lookup lookup, String method, FunctionDescriptor descriptor) {
        try {
            MethodHandle target = lookup.findStatic(lookup.lookupClass(), method, descriptor.toMethodType());
            return Linker.nativeLinker()
                    .upcallStub(target, descriptor, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(method, e);
        }
    }

    static void releaseSchema(long schema) {
        releaseQuietly(Struct.SCHEMA, schema);
    }

    static void releaseArray(long array) {
        releaseQuietly(Struct.ARRAY, array);
    }

    static void releaseStream(long stream) {
        releaseQuietly(Struct.STREAM, stream);
    }

    @SuppressWarnings("EmptyCatch")
    private static void releaseQuietly(Struct struct, long address) {
        try {
            struct.releaseOurs(struct.require(address));
        } catch (Throwable ignored) {
            // Release cannot report a failure, and an exception that left the upcall would end the JVM.
        }
    }
}
