package dev.arrowsmith.benchmarks;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.arrowsmith.ArrowData;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Offers the same batch again and again at almost no cost, so that an import is measured on its own. To both libraries
 * it is a foreign producer, with a release callback to call.
 */
final class Producer {
    static final MemorySegment RELEASE_ARRAY = releaseStub(Abi.ARRAY_RELEASE);
    private static final MemorySegment RELEASE_SCHEMA = releaseStub(Abi.SCHEMA_RELEASE);
    private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private final MemorySegment originalSchema;
    private final MemorySegment originalArray;
    private final MemorySegment schema = Arena.global().allocate(Abi.SCHEMA_SIZE, Long.BYTES);
    private final MemorySegment array = Arena.global().allocate(Abi.ARRAY_SIZE, Long.BYTES);

    /** Keeps the data until the process ends. */
    Producer(ArrowData data) {
        this(data.schemaStruct(), data.arrayStruct());
    }

    Producer(MemorySegment schema, MemorySegment array) {
        originalSchema = schema;
        originalArray = array;
    }

    /** Makes the structs live again. */
    void refill() {
        schema.copyFrom(originalSchema).set(ADDRESS, Abi.SCHEMA_RELEASE, RELEASE_SCHEMA);
        array.copyFrom(originalArray).set(ADDRESS, Abi.ARRAY_RELEASE, RELEASE_ARRAY);
    }

    long schema() {
        return schema.address();
    }

    long array() {
        return array.address();
    }

    ArrowData next() {
        refill();
        return ArrowData.take(schema(), array());
    }

    static void markReleased(int callback, long struct) {
        MEMORY.set(JAVA_LONG, struct + callback, 0);
    }

    private static MemorySegment releaseStub(int callback) {
        try {
            MethodHandle release = MethodHandles.lookup()
                    .findStatic(
                            Producer.class, "markReleased", MethodType.methodType(void.class, int.class, long.class));
            return Linker.nativeLinker()
                    .upcallStub(
                            MethodHandles.insertArguments(release, 0, callback),
                            FunctionDescriptor.ofVoid(JAVA_LONG),
                            Arena.global());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("markReleased", e);
        }
    }
}
