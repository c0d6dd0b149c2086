package dev.arrowsmith.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.internal.abi.BatchSource;
import dev.arrowsmith.internal.abi.Struct;
import dev.arrowsmith.internal.data.Batches;
import dev.arrowsmith.internal.data.NativeData;
import dev.arrowsmith.internal.memory.Owner;
import dev.arrowsmith.internal.node.ImportedArray;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams whose batches a user gives as {@code ArrowData}. */
public final class DataSources {
    private DataSources() {}

    public static ArrowStream of(ArrowData first, ArrowData @Nullable [] rest) {
        List<ArrowData> arguments = new ArrayList<>();
        arguments.add(first);
        arguments.addAll(rest == null ? Collections.singleton(null) : Arrays.asList(rest));
        List<ImportedArray> batches = Batches.takeOver(arguments);
        Taken source;
        try {
            Field field = batches.getFirst().field();
            long index = 0;
            for (ImportedArray batch : batches) {
                SameType.require(field, batch.field().validated(), index++);
                field = SameType.admittingNullsOf(field, batch.field());
            }
            source = new Taken(field, new ArrayList<>(batches.reversed()));
        } catch (Throwable e) {
            Owner.closeAll(batches);
            throw e;
        }
        return NativeStream.export(source);
    }

    public static ArrowStream of(ArrowField field, Iterator<ArrowData> batches) {
        return NativeStream.export(
                new Pulled((Field) requireNonNull(field, "field"), requireNonNull(batches, "batches")));
    }

    /** Holds the next batch last. */
    private record Taken(Field field, List<ImportedArray> batches) implements BatchSource {
        @Override
        public boolean next(long array) {
            if (batches.isEmpty()) {
                return false;
            }
            try (ImportedArray batch = batches.removeLast()) {
                Struct.ARRAY.move(batch.address(), array);
                return true;
            }
        }

        @Override
        public void close() {
            Owner.closeAll(batches);
        }
    }

    @SuppressWarnings("try") // A user's source may throw anything.
    private static final class Pulled implements BatchSource {
        private final Field field;
        private final Iterator<ArrowData> batches;
        private long index;

        Pulled(Field field, Iterator<ArrowData> batches) {
            this.field = field;
            this.batches = batches;
        }

        @Override
        public Field field() {
            return field;
        }

        @Override
        public boolean next(long array) {
            if (!batches.hasNext()) {
                return false;
            }
            try (ImportedArray batch = NativeData.takeOver(batches.next())) {
                SameType.require(field, batch.field().validated(), index++);
                Struct.ARRAY.move(batch.address(), array);
                return true;
            }
        }

        @Override
        public void close() throws Exception {
            if (batches instanceof AutoCloseable closeable) {
                closeable.close();
            }
        }
    }
}
