package dev.arrowsmith.benchmarks;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.function.Function;

/** A producer's column as a hand-written import sees it: the expected type or an error, and buffers of exact size. */
record Incoming(MemorySegment schema, MemorySegment array) {
    private static final MethodHandle RELEASE =
            Linker.nativeLinker().downcallHandle(FunctionDescriptor.ofVoid(ADDRESS));

    /** Reads the producer's next batch, and releases it. */
    static <T> T read(Producer producer, Function<Incoming, T> reader) {
        producer.refill();
        Incoming batch = at(MemorySegment.ofAddress(producer.schema()), MemorySegment.ofAddress(producer.array()));
        try {
            return reader.apply(batch.expect("+s").withoutNulls());
        } finally {
            release(batch.array, Abi.ARRAY_RELEASE);
            release(batch.schema, Abi.SCHEMA_RELEASE);
        }
    }

    private static Incoming at(MemorySegment schema, MemorySegment array) {
        return new Incoming(schema.reinterpret(Abi.SCHEMA_SIZE), array.reinterpret(Abi.ARRAY_SIZE));
    }

    private static void release(MemorySegment struct, int callback) {
        try {
            RELEASE.invokeExact(struct.get(ADDRESS, callback), struct);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    int length() {
        return Math.toIntExact(array.get(JAVA_LONG, Abi.LENGTH));
    }

    Incoming child(int index, String name, String format) {
        return nullableChild(index, name, format).withoutNulls();
    }

    Incoming nullableChild(int index, String name, String format) {
        Incoming child = at(
                pointer(schema, Abi.SCHEMA_CHILDREN, Abi.SCHEMA_CHILD_COUNT, index),
                pointer(array, Abi.CHILDREN, Abi.CHILD_COUNT, index));
        Measured.requireEqual(name, child.text(Abi.NAME));
        return child.expect(format);
    }

    Incoming dictionary(String format) {
        return at(schema.get(ADDRESS, Abi.SCHEMA_DICTIONARY), array.get(ADDRESS, Abi.DICTIONARY))
                .expect(format)
                .withoutNulls();
    }

    MemorySegment validity() {
        return buffer(0, (length() + 7L) / 8);
    }

    MemorySegment values(int width) {
        return buffer(1, (long) length() * width);
    }

    MemorySegment offsets() {
        return buffer(1, (length() + 1L) * Integer.BYTES);
    }

    MemorySegment bytes() {
        return buffer(2, offsets().getAtIndex(JAVA_INT, length()));
    }

    private MemorySegment buffer(int index, long size) {
        return pointer(array, Abi.BUFFERS, Abi.BUFFER_COUNT, index).reinterpret(size);
    }

    private Incoming expect(String format) {
        Measured.requireEqual(format, text(Abi.FORMAT));
        Measured.requireEqual(0L, array.get(JAVA_LONG, Abi.OFFSET));
        return this;
    }

    private Incoming withoutNulls() {
        Measured.requireEqual(0L, array.get(JAVA_LONG, Abi.NULL_COUNT));
        return this;
    }

    private String text(int member) {
        return schema.get(ADDRESS, member).reinterpret(Integer.MAX_VALUE).getString(0);
    }

    private static MemorySegment pointer(MemorySegment struct, int pointers, int count, int index) {
        return struct.get(ADDRESS, pointers)
                .reinterpret(struct.get(JAVA_LONG, count) * ADDRESS.byteSize())
                .getAtIndex(ADDRESS, index);
    }
}
