package dev.arrowsmith.spark;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Partitions of records as a DataSource V2 table. Nothing is pushed down, so the table is its own scan. */
final class RecordTable<T> implements SupportsRead, Scan, Batch {
    private final StructType schema;
    private final int partitions;
    private final Readers<T> readers;

    RecordTable(StructType schema, ArrowCodec<T> codec, int partitions, Function<Integer, Stream<T>> source) {
        this.schema = schema;
        this.partitions = partitions;
        this.readers = new Readers<>(codec, source);
    }

    @Override
    public String name() {
        return "arrowsmith";
    }

    @Override
    public String description() {
        return partitions + " partitions of records";
    }

    @Override
    public Column[] columns() {
        return Arrays.stream(schema.fields())
                .map(field -> Column.create(field.name(), field.dataType(), field.nullable()))
                .toArray(Column[]::new);
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return () -> this;
    }

    @Override
    public StructType readSchema() {
        return schema;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        return IntStream.range(0, partitions).mapToObj(Partition::new).toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return readers;
    }

    private record Partition(int index) implements InputPartition {}

    /** The part that travels to the executors. */
    private record Readers<T>(ArrowCodec<T> codec, Function<Integer, Stream<T>> source)
            implements PartitionReaderFactory {
        @Override
        public boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("this scan is columnar");
        }

        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            int index = ((Partition) partition).index();
            return new ColumnarBatches(codec.field(), index, () -> codec.exportStream(open(index)));
        }

        private Stream<T> open(int index) {
            try {
                return requireNonNull(source.call(index), () -> "the source gave null for partition " + index);
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new ArrowException(Code.STREAM, "partition " + index + " could not be opened: " + e, e);
            }
        }
    }
}
