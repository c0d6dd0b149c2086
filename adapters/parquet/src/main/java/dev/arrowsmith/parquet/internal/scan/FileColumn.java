package dev.arrowsmith.parquet.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.RangeIndex;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.parquet.internal.array.Sealed;
import dev.arrowsmith.parquet.internal.format.HiveNames;
import dev.arrowsmith.parquet.internal.schema.StoredColumn;
import java.util.Arrays;

/** A column of a file's rows: one that it stores, or one that its metadata or its folder implies. */
sealed interface FileColumn {
    Field field();

    /** Returns the type in which it is decoded. */
    default Field plain() {
        return field();
    }

    record Stored(StoredColumn column) implements FileColumn {
        @Override
        public Field field() {
            return column.field();
        }

        @Override
        public Field plain() {
            return column.plain();
        }
    }

    sealed interface Implied extends FileColumn {
        ArraySpec values(long firstRow, int count, BufferSet buffers);
    }

    record OfIndex(RangeIndex index) implements Implied {
        @Override
        public Field field() {
            return index.field();
        }

        @Override
        public ArraySpec values(long firstRow, int count, BufferSet buffers) {
            return index.values(firstRow, count, buffers);
        }
    }

    record OfFolder(HiveNames.Partition partition) implements Implied {
        @Override
        public Field field() {
            return Field.of("u").named(partition.column()).withNullable(true);
        }

        @Override
        public ArraySpec values(long firstRow, int count, BufferSet buffers) {
            String text = requireNonNullElse(partition.value(), "");
            byte[] data = text.repeat(count).getBytes(UTF_8);
            int[] offsets = new int[count + 1];
            Arrays.setAll(offsets, i -> i * (data.length / count));
            ArraySpec values = ArraySpec.of(
                    count,
                    0,
                    0,
                    Sealed.integers(offsets, count + 1, Integer.BYTES, buffers),
                    Sealed.bytes(data, data.length, buffers));
            return Sealed.withValidity(
                    values, partition.value() == null ? new long[Math.ceilDiv(count, Long.SIZE)] : null, buffers);
        }
    }
}
