package dev.arrowsmith.benchmarks;

/** The sizes of the C Data Interface's structs, and the offsets of their members, on a 64-bit machine. */
final class Abi {
    static final int SCHEMA_SIZE = 72;
    static final int FORMAT = 0;
    static final int NAME = 8;
    static final int SCHEMA_CHILD_COUNT = 32;
    static final int SCHEMA_CHILDREN = 40;
    static final int SCHEMA_DICTIONARY = 48;
    static final int SCHEMA_RELEASE = 56;

    static final int ARRAY_SIZE = 80;
    static final int LENGTH = 0;
    static final int NULL_COUNT = 8;
    static final int OFFSET = 16;
    static final int BUFFER_COUNT = 24;
    static final int CHILD_COUNT = 32;
    static final int BUFFERS = 40;
    static final int CHILDREN = 48;
    static final int DICTIONARY = 56;
    static final int ARRAY_RELEASE = 64;

    private Abi() {}
}
