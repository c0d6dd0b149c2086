package dev.arrowsmith.parquet.internal.write;

import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.hardwood.metadata.CompressionCodec;
import java.util.List;

/** The options of a writer. */
public record WriteSettings(
        CompressionCodec codec, int rowGroupRows, List<String> partitionBy, long maxFileBytes, boolean forSpark) {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    private static final long MAX_GROUP_BYTES = 64 << 20;

    /** Returns the bytes of values that a row group holds at most. Its arrays take up to three times that as they grow. */
    public long rowGroupBytes() {
        long affordable = Math.min(MAX_GROUP_BYTES, Runtime.getRuntime().maxMemory() / 8);
        // A file ends between groups, so several must fit it.
        return Math.clamp(maxFileBytes / 4, 1, affordable);
    }

    /** Returns whether a value that a record can export may be one that cannot be stored. */
    public boolean mayRefuseValuesOf(Field schema) {
        Field values = schema.decoded(schema.name());
        long perSecond = values.type().detail() instanceof DataType.Clock clock ? clock.ticksPerSecond() : 0;
        return values.type().family() == Family.INTERVAL
                || (forSpark && perSecond == 1_000_000_000 && values.type().family() != Family.TIME)
                || values.fields().stream().anyMatch(this::mayRefuseValuesOf);
    }
}
