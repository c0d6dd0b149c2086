package dev.arrowsmith.internal.abi;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Block;
import dev.arrowsmith.internal.memory.LeakTracker;
import dev.arrowsmith.internal.memory.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Memory for structs whose addresses and segments are handed to users. Its holder synchronizes. */
public final class StructBlock {
    private final String holder;
    private final LeakTracker leaks;
    private @Nullable Block block;
    private @Nullable Arena lentScope;
    private @Nullable Loan loan;

    /** Allocates structs that start as released. {@code holder} is the public type's name, for messages. */
    public StructBlock(String holder, int bytes) {
        this.holder = holder;
        this.block = Allocator.allocate(bytes);
        Memory.fill(block.address(), bytes, 0);
        this.leaks = LeakTracker.watch(this, holder);
    }

    public boolean isOpen() {
        return block != null;
    }

    public long address() {
        if (block == null) {
            throw new ArrowException(Code.STATE, "The " + holder + " is already closed or taken over");
        }
        return block.address();
    }

    /** Returns a segment that is safe on any thread, even after {@link #free}, without a costly shared arena. */
    public MemorySegment lend(long address, Struct struct) {
        if (lentScope == null) {
            Arena scope = Arena.ofAuto();
            Loan cleanup = new Loan(requireNonNull(block));
            MemorySegment _ = MemorySegment.NULL.reinterpret(scope, cleanup);
            loan = cleanup;
            lentScope = scope;
        }
        return MemorySegment.ofAddress(address).reinterpret(struct.size, lentScope, null);
    }

    /** Reports that the holder was dropped without a close, if leaks are tracked. */
    public void reportLeak() {
        leaks.report();
    }

    public void free() {
        if (block == null) {
            return;
        }
        if (loan == null) {
            Allocator.free(block);
        } else {
            Allocator.uncount(block);
            loan.closed = true;
        }
        block = null;
        lentScope = null;
        leaks.close();
    }

    /** Frees a block once no lent segment can reach it, unless its holder was never closed: a peer may still use it. */
    private static final class Loan implements Consumer<MemorySegment> {
        private final Block block;
        volatile boolean closed;

        Loan(Block block) {
            this.block = block;
        }

        @Override
        public void accept(MemorySegment unreachable) {
            if (closed) {
                Allocator.freeUncounted(block);
            }
        }
    }
}
