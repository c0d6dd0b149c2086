package dev.arrowsmith.internal.abi;

import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Block;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.SchemaImage;
import org.jspecify.annotations.Nullable;

/**
 * The structs of one exported schema or array. They lie in one block in preorder, so a subtree is a range of them. The
 * block lives until each is released, since a consumer may move a child out and release its parent.
 */
public final class ExportedTree implements Export {
    private final Struct struct;
    private final Block block;
    private final int[] subtreeEnds;
    private final @Nullable Owner buffers;
    private final boolean[] released;
    private int unreleased;
    private long ticket;

    private ExportedTree(Struct struct, Block block, int[] subtreeEnds, @Nullable Owner buffers) {
        this.struct = struct;
        this.block = block;
        this.subtreeEnds = subtreeEnds;
        this.buffers = buffers;
        this.released = new boolean[subtreeEnds.length];
        this.unreleased = subtreeEnds.length;
    }

    /** Fills an {@code ArrowSchema}. */
    public static void publish(Field field, long schema) {
        Struct.SCHEMA.require(schema);
        SchemaImage image = field.image();
        publish(Struct.SCHEMA, image.copy(), image.subtreeEnds(), null, schema);
    }

    /** Takes a filled block over, makes its structs live and moves the first to {@code destination}. */
    static void publish(Struct struct, Block block, int[] subtreeEnds, @Nullable Owner buffers, long destination) {
        ExportedTree tree;
        try {
            tree = new ExportedTree(struct, block, subtreeEnds, buffers);
            tree.ticket = ExportTable.add(tree);
        } catch (Throwable e) {
            Allocator.free(block);
            throw e;
        }
        if (buffers != null) {
            buffers.retain();
        }
        for (int node = 0; node < subtreeEnds.length; node++) {
            struct.markExported(tree.address(node), tree.ticket + node);
        }
        struct.move(block.address(), destination);
    }

    /** Returns what keeps an array's buffers alive, or null for a schema. */
    public @Nullable Owner buffers() {
        return buffers;
    }

    @Override
    public void release(int root) {
        if (releaseSubtree(root)) {
            ExportTable.remove(ticket);
            Allocator.free(block);
            if (buffers != null) {
                buffers.close();
            }
        }
    }

    /** Returns whether no struct is left. Each counts once, however many stale copies of it a consumer releases. */
    private synchronized boolean releaseSubtree(int root) {
        if (released[root]) {
            return false;
        }
        for (int node = root; node < subtreeEnds[root]; ) {
            if (node == root || (!released[node] && struct.isLive(address(node)))) {
                struct.markReleased(address(node));
                released[node++] = true;
                unreleased--;
            } else {
                node = subtreeEnds[node];
            }
        }
        return unreleased == 0;
    }

    private long address(int node) {
        return block.address() + (long) node * struct.size;
    }
}
