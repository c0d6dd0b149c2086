package dev.arrowsmith.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Block;
import dev.arrowsmith.internal.memory.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** A schema's structs and strings, laid out once on the heap. An export copies them and relocates the pointers. */
public final class SchemaImage {
    // The byte offset of each member of an ArrowSchema.
    public static final int FORMAT = 0;
    public static final int NAME = FORMAT + Long.BYTES;
    public static final int METADATA = NAME + Long.BYTES;
    public static final int FLAGS = METADATA + Long.BYTES;
    public static final int N_CHILDREN = FLAGS + Long.BYTES;
    public static final int CHILDREN = N_CHILDREN + Long.BYTES;
    public static final int DICTIONARY = CHILDREN + Long.BYTES;
    public static final int RELEASE = DICTIONARY + Long.BYTES;
    public static final int PRIVATE_DATA = RELEASE + Long.BYTES;
    public static final int SIZE = PRIVATE_DATA + Long.BYTES;

    private final byte[] bytes;
    /** Where the image holds a pointer, as an offset from its own start. */
    private final int[] pointers;

    private final int[] subtreeEnds;

    SchemaImage(Field root) {
        Builder builder = new Builder(root.treeSize());
        builder.add(root);
        this.bytes = Arrays.copyOf(builder.image.array(), builder.end);
        this.pointers = Arrays.copyOf(builder.pointers, builder.pointerCount);
        this.subtreeEnds = builder.subtreeEnds;
    }

    /** Returns a new block that holds the structs in preorder, with no release callbacks yet. */
    public Block copy() {
        Block block = Allocator.allocate(bytes.length);
        long base = block.address();
        Memory.copy(bytes, base);
        for (int pointer : pointers) {
            Memory.putLong(base + pointer, base + Memory.getLong(base + pointer));
        }
        return block;
    }

    /** Returns where the subtree of each struct ends. The caller must not change it. */
    public int[] subtreeEnds() {
        return subtreeEnds;
    }

    private static final class Builder {
        /** To its format, name, metadata and children, and from its parent. */
        private static final int POINTERS_PER_FIELD = 5;

        final int[] subtreeEnds;
        final int[] pointers;
        ByteBuffer image = ByteBuffer.allocate(0);
        int pointerCount;
        int end;

        private int nodes;
        private long textBytes;

        Builder(int fields) {
            subtreeEnds = new int[fields];
            pointers = new int[fields * POINTERS_PER_FIELD];
            extend(fields * SIZE);
        }

        int add(Field field) {
            int node = nodes++;
            int struct = node * SIZE;
            point(struct + FORMAT, append(field.format().getBytes(UTF_8)));
            point(struct + NAME, append(field.name().getBytes(UTF_8)));
            if (field.rawMetadata().blob().length > 0) {
                point(struct + METADATA, append(field.rawMetadata().blob()));
            }
            List<Field> children = field.fields();
            image.putLong(struct + FLAGS, field.flags()).putLong(struct + N_CHILDREN, children.size());
            if (!children.isEmpty()) {
                int table = extend(children.size() * Long.BYTES);
                point(struct + CHILDREN, table);
                for (int i = 0; i < children.size(); i++) {
                    point(table + i * Long.BYTES, add(children.get(i)));
                }
            }
            Field dictionary = field.dictionary();
            if (dictionary != null) {
                point(struct + DICTIONARY, add(dictionary));
            }
            subtreeEnds[node] = nodes;
            return struct;
        }

        private void point(int from, int to) {
            image.putLong(from, to);
            pointers[pointerCount++] = from;
        }

        /** Appends bytes and a NUL. */
        private int append(byte[] text) {
            textBytes += text.length;
            FieldRules.requireTextWithinLimit(textBytes);
            int start = extend(text.length + 1);
            image.put(start, text);
            return start;
        }

        /** Appends zeros, and keeps what follows aligned for pointers. */
        private int extend(int count) {
            int start = end;
            end += (count + Long.BYTES - 1) & -Long.BYTES;
            if (end > image.capacity()) {
                image = ByteBuffer.wrap(Arrays.copyOf(image.array(), 2 * end)).order(ByteOrder.LITTLE_ENDIAN);
            }
            return start;
        }
    }
}
