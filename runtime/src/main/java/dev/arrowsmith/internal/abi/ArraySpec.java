package dev.arrowsmith.internal.abi;

import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Block;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.internal.memory.Owner;
import org.jspecify.annotations.Nullable;

/** Describes an {@code ArrowArray} tree to export. Its buffers are addresses, and it owns no memory. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ArraySpec(
        long length,
        long nullCount,
        long offset,
        long[] buffers,
        ArraySpec[] children,
        @Nullable ArraySpec dictionary) {
    /** Stands for a buffer with no values, which is exported as zeros because some consumers refuse NULL. */
    public static final long EMPTY = -1;

    private static final ArraySpec[] NO_CHILDREN = {};

    /** Describes an array with no offset, children or dictionary. */
    public static ArraySpec of(long length, long nullCount, long... buffers) {
        return new ArraySpec(length, nullCount, 0, buffers, NO_CHILDREN, null);
    }

    public ArraySpec withChildren(ArraySpec... newChildren) {
        return new ArraySpec(length, nullCount, offset, buffers, newChildren, dictionary);
    }

    public ArraySpec withDictionary(ArraySpec values) {
        return new ArraySpec(length, nullCount, offset, buffers, children, values);
    }

    public ArraySpec withValidity(long bitmap, long nulls) {
        long[] replaced = buffers.clone();
        replaced[0] = bitmap;
        return new ArraySpec(length, nulls, offset, replaced, children, dictionary);
    }

    public ArraySpec child(int index) {
        return children[index];
    }

    /** Fills an {@code ArrowArray}, which takes a reference of its own to the owner of the buffers. */
    public void exportTo(long array, Owner owner) {
        int nodes = treeSize();
        long structBytes = Memory.padded((long) nodes * ArrayStruct.SIZE);
        int[] subtreeEnds = new int[nodes];
        Block block = Allocator.allocate(structBytes + Memory.ALIGNMENT + pointerCount() * Long.BYTES);
        long zeros = block.address() + structBytes;
        Memory.fill(zeros, Memory.ALIGNMENT, 0);
        write(block.address(), 0, zeros + Memory.ALIGNMENT, zeros, subtreeEnds);
        ExportedTree.publish(Struct.ARRAY, block, subtreeEnds, owner, array);
    }

    private int treeSize() {
        int nodes = dictionary == null ? 1 : 1 + dictionary.treeSize();
        for (ArraySpec child : children) {
            nodes += child.treeSize();
        }
        return nodes;
    }

    private long pointerCount() {
        long pointers = (long) buffers.length + children.length + (dictionary == null ? 0 : dictionary.pointerCount());
        for (ArraySpec child : children) {
            pointers += child.pointerCount();
        }
        return pointers;
    }

    /** Writes this subtree's structs from {@code node} on and its pointers from {@code table} on. Returns their end. */
    private long write(long structs, int node, long table, long zeros, int[] subtreeEnds) {
        long struct = structs + (long) node * ArrayStruct.SIZE;
        long childTable = table + (long) buffers.length * Long.BYTES;
        Memory.putLong(struct + ArrayStruct.LENGTH, length);
        Memory.putLong(struct + ArrayStruct.NULL_COUNT, nullCount);
        Memory.putLong(struct + ArrayStruct.OFFSET, offset);
        Memory.putLong(struct + ArrayStruct.N_BUFFERS, buffers.length);
        Memory.putLong(struct + ArrayStruct.N_CHILDREN, children.length);
        Memory.putLong(struct + ArrayStruct.BUFFERS, table);
        Memory.putLong(struct + ArrayStruct.CHILDREN, children.length == 0 ? 0 : childTable);
        for (int i = 0; i < buffers.length; i++) {
            Memory.putLong(table + (long) i * Long.BYTES, buffers[i] == EMPTY ? zeros : buffers[i]);
        }
        long end = childTable + (long) children.length * Long.BYTES;
        int next = node + 1;
        for (int i = 0; i < children.length; i++) {
            Memory.putLong(childTable + (long) i * Long.BYTES, structs + (long) next * ArrayStruct.SIZE);
            end = children[i].write(structs, next, end, zeros, subtreeEnds);
            next = subtreeEnds[next];
        }
        Memory.putLong(
                struct + ArrayStruct.DICTIONARY, dictionary == null ? 0 : structs + (long) next * ArrayStruct.SIZE);
        if (dictionary != null) {
            end = dictionary.write(structs, next, end, zeros, subtreeEnds);
            next = subtreeEnds[next];
        }
        subtreeEnds[node] = next;
        return end;
    }
}
