package dev.arrowsmith.parquet.internal.format;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Limits;
import dev.hardwood.internal.EncryptedFileException;
import dev.hardwood.internal.thrift.FileMetaDataReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RowGroup;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about itself.
 *
 * @param start the position of the footer, before which every page ends
 * @param hasEncryption whether some columns may be encrypted
 * @param hasUnknownType whether the leaf at an index has an annotation that is newer than Hardwood
 */
public record Footer(FileMetaData contents, long start, boolean hasEncryption, IntPredicate hasUnknownType) {
    public static final String MAGIC = "PAR1";

    static final String DECRYPT = "Decrypt it with the program that has its keys, such as Spark or pyarrow";

    private static final int TRAILER_BYTES = 8;
    private static final int ENCRYPTION_FIELD = 8;
    private static final int HEAP_PER_BYTE = 8;

    public static Footer read(FileBytes file) {
        int length = length(file);
        if (!Limits.fitsHeap((double) HEAP_PER_BYTE * length)) {
            throw new ArrowException(Code.ALLOC, "The heap is too small for a footer of " + length + " bytes");
        }
        long start = file.length() - TRAILER_BYTES - length;
        byte[] bytes = new byte[length];
        file.read(start, bytes, 0, length);
        try {
            return parse(bytes, start);
        } catch (RuntimeException | StackOverflowError e) {
            ArrowException damaged = file.damaged("its footer cannot be decoded: " + e);
            damaged.initCause(e);
            throw damaged;
        }
    }

    private static int length(FileBytes file) {
        byte[] trailer = new byte[TRAILER_BYTES];
        if (file.length() >= MAGIC.length() + TRAILER_BYTES) {
            file.read(file.length() - TRAILER_BYTES, trailer, 0, TRAILER_BYTES);
        }
        String magic = new String(trailer, Integer.BYTES, MAGIC.length(), US_ASCII);
        if (magic.equals("PARE")) {
            throw new ArrowException(Code.TYPE, "The file is encrypted. " + DECRYPT);
        }
        if (!magic.equals(MAGIC)) {
            throw file.damaged(
                    magic.equals("ROW1")
                            ? "this is Arrow IPC. Read it with ArrowIpc.read"
                            : "it does not end with PAR1, so it is cut short, or is not Parquet");
        }
        int length = ByteBuffer.wrap(trailer).order(LITTLE_ENDIAN).getInt();
        if (length < 0 || length > file.length() - TRAILER_BYTES - MAGIC.length()) {
            throw file.damaged("its footer claims " + Integer.toUnsignedString(length) + " bytes");
        }
        return length;
    }

    private static Footer parse(byte[] bytes, long start) {
        try {
            return decode(bytes, start, /* hasEncryption= */ false);
        } catch (EncryptedFileException e) {
            // Hardwood would refuse the plain columns too, so the footer ends before it tells of encryption.
            bytes[positionOfEncryption(bytes)] = 0;
            return decode(bytes, start, /* hasEncryption= */ true);
        }
    }

    private static Footer decode(byte[] bytes, long start, boolean hasEncryption) {
        FileMetaDataReader.ReadFooter read = FileMetaDataReader.readFooter(reader(bytes));
        return new Footer(read.metaData(), start, hasEncryption, read::logicalTypeUnread);
    }

    private static int positionOfEncryption(byte[] bytes) {
        ThriftCompactReader reader = reader(bytes);
        while (true) {
            int position = reader.getBytesRead();
            int header = reader.readFieldHeader();
            if (ThriftCompactReader.fieldId(header) == ENCRYPTION_FIELD) {
                return position;
            }
            reader.skipField(ThriftCompactReader.fieldType(header));
        }
    }

    private static ThriftCompactReader reader(byte[] bytes) {
        return new ThriftCompactReader(ByteBuffer.wrap(bytes));
    }

    public List<RowGroup> rowGroups() {
        return contents.rowGroups();
    }

    /** Returns the value of a key, which is empty if it has none, or null if there is no such key. */
    public @Nullable String value(String key) {
        Map<String, String> pairs = contents.keyValueMetadata();
        return pairs.containsKey(key) ? requireNonNullElse(pairs.get(key), "") : null;
    }

    public boolean isCreatedBy(String prefix) {
        return requireNonNullElse(contents.createdBy(), "").startsWith(prefix);
    }

    /** Returns the rows of all groups, after checking that each has a value for each row of each column. */
    public long checkedRowCount(FileBytes file, int columns) {
        long rows = 0;
        for (RowGroup group : rowGroups()) {
            if (group.columns().size() != columns) {
                throw file.damaged("a row group has " + group.columns().size() + " columns of " + columns);
            }
            for (ColumnChunk chunk : group.columns()) {
                if (chunk.metaData() == null || chunk.metaData().numValues() < group.numRows()) {
                    throw file.damaged("a column has fewer values than its row group's " + group.numRows() + " rows");
                }
            }
            rows += group.numRows();
            if (rows < 0 || group.numRows() < 0) {
                throw file.damaged("its number of rows is out of range");
            }
        }
        return rows;
    }
}
