package dev.arrowsmith.parquet.internal.array;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Copies text or binary into any of its layouts. */
final class RecastBytes {
    private static final int VIEW_BYTES = 16;
    private static final int INLINE_BYTES = 12;

    private final BufferSet buffers;
    private final ByteBudget budget;

    RecastBytes(BufferSet buffers, ByteBudget budget) {
        this.buffers = buffers;
        this.budget = budget;
    }

    ArraySpec copy(PickedRows rows, Field target) {
        Field dictionary = target.dictionary();
        DataType type = (dictionary == null ? target : dictionary).type();
        boolean fits = type.layout() == Layout.FIXED
                ? rows.node().field().format().equals(target.format())
                : rows.type().family() == Family.TEXT || rows.type().family() == type.family();
        if (!fits) {
            throw Recast.changed(rows, target);
        }
        if (dictionary != null) {
            return encoded(rows, target.type(), dictionary);
        }
        if (type.layout() == Layout.FIXED) {
            budget.spend(rows.node(), (double) rows.count() * type.width());
            return ArraySpec.of(rows.count(), 0, 0, fixed(rows, type.width(), buffers));
        }
        return variable(rows, type);
    }

    static long fixed(PickedRows rows, int width, BufferSet buffers) {
        Buffer values = buffers.newBuffer(rows.count(), width);
        for (int i = 0; i < rows.count(); i++) {
            if (rows.isNull(i)) {
                values.fill((long) i * width, width, 0);
            } else {
                values.putBytes((long) i * width, rows.node().bytes(rows.row(i)), 0, width);
            }
        }
        return values.seal((long) rows.count() * width);
    }

    private ArraySpec variable(PickedRows rows, DataType type) {
        int count = rows.count();
        int[] offsets = rows.offsets(0, 1, budget);
        Buffer data = buffers.newBuffer(offsets[count], 1);
        for (int i = 0; i < count; i++) {
            if (offsets[i + 1] > offsets[i]) {
                data.putBytes(offsets[i], rows.node().bytes(rows.row(i)), 0, offsets[i + 1] - offsets[i]);
            }
        }
        if (type.layout() == Layout.VARIABLE) {
            return ArraySpec.of(
                    count, 0, 0, Sealed.integers(offsets, count + 1, type.width(), buffers), data.seal(offsets[count]));
        }
        long views = views(data.segment(offsets[count]), offsets, count);
        long sizes = Sealed.integers(new long[] {offsets[count]}, 1, Long.BYTES, buffers);
        return ArraySpec.of(count, 0, 0, views, data.seal(offsets[count]), sizes);
    }

    /** A view has a length, and then the bytes, or else their first four, their buffer and their offset. */
    private long views(MemorySegment data, int[] offsets, int count) {
        Buffer views = buffers.newBuffer(count, VIEW_BYTES);
        views.fill(0, (long) count * VIEW_BYTES, 0);
        for (int i = 0; i < count; i++) {
            int length = offsets[i + 1] - offsets[i];
            boolean inline = length <= INLINE_BYTES;
            views.putInt(4L * i, length);
            views.putBytes((long) i * VIEW_BYTES + Integer.BYTES, data, offsets[i], inline ? length : Integer.BYTES);
            if (!inline) {
                views.putInt(4L * i + 3, offsets[i]);
            }
        }
        return views.seal((long) count * VIEW_BYTES);
    }

    private ArraySpec encoded(PickedRows rows, DataType indexType, Field dictionary) {
        long most = 1L << Math.min(Integer.SIZE, Byte.SIZE * indexType.width() - (indexType.isUnsigned() ? 0 : 1));
        Map<ByteBuffer, Integer> known = new HashMap<>();
        long[] firstRows = new long[rows.count()];
        long[] indices = new long[rows.count()];
        for (int i = 0; i < indices.length; i++) {
            if (!rows.isNull(i)) {
                int next = known.size();
                indices[i] = requireNonNullElse(
                        known.putIfAbsent(rows.node().bytes(rows.row(i)).asByteBuffer(), next), next);
                firstRows[(int) indices[i]] = rows.row(i);
                if (known.size() > most) {
                    throw budget.exceeded(
                            rows.error(Code.VALUE, i, "it has more values than its dictionary's indices count"));
                }
            }
        }
        PickedRows distinct = PickedRows.of(rows.node(), Arrays.copyOf(firstRows, known.size()));
        return ArraySpec.of(indices.length, 0, 0, Sealed.integers(indices, indices.length, indexType.width(), buffers))
                .withDictionary(variable(distinct, dictionary.type()));
    }
}
