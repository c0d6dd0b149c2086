package dev.arrowsmith.internal.abi;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.schema.SchemaImage;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** What the three structs have in common: a size, a release callback and private data. */
public enum Struct {
    SCHEMA("ArrowSchema", SchemaImage.SIZE, SchemaImage.RELEASE),
    ARRAY("ArrowArray", ArrayStruct.SIZE, ArrayStruct.RELEASE),
    STREAM("ArrowArrayStream", StreamCalls.SIZE, StreamCalls.RELEASE);

    static {
        Calls.link();
    }

    public final int size;

    private final String cName;
    private final int release;

    Struct(String cName, int size, int release) {
        this.cName = cName;
        this.size = size;
        this.release = release;
    }

    /** Returns the address of a user's segment. One of size 0 is taken for a bare pointer. */
    public long addressOf(MemorySegment struct) {
        if (!struct.isNative() || (struct.byteSize() != 0 && struct.byteSize() < size)) {
            throw new IllegalArgumentException("An " + cName + " is " + size + " bytes of native memory: " + struct);
        }
        if (!struct.scope().isAlive()) {
            throw Failures.closed("arena of the " + cName);
        }
        return struct.address();
    }

    /** Returns an address after checking that a struct could be there. */
    public long require(long address) {
        if (!Memory.isPlausible(address, size)) {
            throw new ArrowException(
                    Code.NULL, "The pointer to an " + cName + " is " + (address == 0 ? "NULL" : "invalid"));
        }
        return address;
    }

    /** Returns an address after checking that it holds a struct that is not released. */
    public long requireLive(long address) {
        if (!isLive(require(address))) {
            throw new ArrowException(Code.STATE, "The " + cName + " is released, moved or not yet filled");
        }
        prepareRelease(address);
        return address;
    }

    /** Does now what {@link #release} would need the heap for, which may be full by then. */
    public void prepareRelease(long address) {
        Callbacks.at(Memory.getLong(address + release));
    }

    public boolean isLive(long address) {
        return Memory.getLong(address + release) != 0;
    }

    public void clear(long address) {
        for (int offset = 0; offset < size; offset += Long.BYTES) {
            Memory.putLong(address + offset, 0);
        }
    }

    public void move(long from, long to) {
        if (from != to) {
            for (int offset = 0; offset < size; offset += Long.BYTES) {
                Memory.putLong(to + offset, Memory.getLong(from + offset));
            }
            markReleased(from);
        }
    }

    /** Runs the release callback, if there is a struct at the address and it has one. */
    public void release(long address) {
        if (!Memory.isPlausible(address, size) || !isLive(address)) {
            return;
        }
        if (isOurs(address)) {
            releaseOurs(address);
        } else {
            Calls.release(Memory.getLong(address + release), address);
            // Even a callback that forgets this runs only once.
            markReleased(address);
        }
    }

    /** Returns the export behind a live struct, or null if somebody else produced it. */
    public @Nullable Export exportAt(long address) {
        return isOurs(address) ? ExportTable.get(ticket(address)) : null;
    }

    private boolean isOurs(long address) {
        return Memory.getLong(address + release) == Calls.releaseStub(this);
    }

    void releaseOurs(long address) {
        if (isLive(address)) {
            long ticket = ticket(address);
            markReleased(address);
            Export export = ExportTable.get(ticket);
            if (export != null) {
                export.release(ExportTable.nodeOf(ticket));
            }
        }
    }

    void markReleased(long address) {
        Memory.putLong(address + release, 0);
    }

    /** Makes a struct live, with our callback and a ticket as its private data. */
    void markExported(long address, long ticket) {
        Memory.putLong(address + release, Calls.releaseStub(this));
        Memory.putLong(address + release + Long.BYTES, ticket);
    }

    long ticket(long address) {
        return Memory.getLong(address + release + Long.BYTES);
    }
}
