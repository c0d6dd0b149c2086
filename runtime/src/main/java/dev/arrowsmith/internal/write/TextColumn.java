package dev.arrowsmith.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Utf8;
import dev.arrowsmith.spi.Sink;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds an array of text. Short strings are staged and encoded in one call. Until then their offsets assume a byte
 * for each character.
 */
public final class TextColumn extends BytesColumn implements Sink<String> {
    private static final int MAX_STAGED_LENGTH = 256;
    private static final int MAX_BLOCK = 2048;

    private final boolean reportsLate;

    /** It grows with use, so that a small batch pays for a small one. */
    private TextStage stage = new TextStage(MAX_STAGED_LENGTH);

    private long firstStagedRow;

    /** The longest string to stage, which is negative once none may be. */
    private int maxStagedLength;

    TextColumn(Slot slot, DataType type) {
        super(slot, type);
        this.reportsLate = slot.reportsLate();
        this.maxStagedLength = hasOffsets() ? MAX_STAGED_LENGTH : -1;
    }

    @Override
    public void set(long row, @Nullable String value) {
        if (value == null) {
            setNull(row);
        } else if (value.length() <= maxStagedLength && stage.fits(value)) {
            stage.add(reportsLate ? value : encodable(row, value));
            offsets.setEnd(row, size + stage.length());
        } else {
            setAfterFlush(row, value);
        }
    }

    private void setAfterFlush(long row, String value) {
        flush(row);
        if (value.length() <= maxStagedLength) {
            set(row, value);
        } else {
            setBytes(row, encodable(row, value).getBytes(UTF_8));
        }
    }

    @Override
    public void setBytes(long row, byte[] bytes) {
        flush(row);
        super.setBytes(row, bytes);
        startBlock(row + 1);
    }

    @Override
    public void setUuid(long row, UUID value) {
        set(row, value.toString());
    }

    private String encodable(long row, String value) {
        if (Utf8.indexOfLoneSurrogate(value) >= 0) {
            throw error(Code.VALUE, row, Utf8.loneSurrogateIn(value));
        }
        return value;
    }

    @Override
    void blank(long row) {
        if (hasOffsets()) {
            offsets.setEnd(row, size + stage.length());
        } else {
            super.blank(row);
        }
    }

    /** Encodes the staged text, which completes the first {@code rows}. */
    private void flush(long rows) {
        if (stage.length() == 0) {
            return;
        }
        long start = size;
        if (!stage.encode() || (!stage.isAscii() && splitsPair(rows))) {
            throw requireNonNull(faultBefore(rows));
        }
        append(stage.bytes(), stage.byteLength(), rows);
        for (long row = firstStagedRow; !stage.isAscii() && row < rows; row++) {
            offsets.setEnd(row, start + stage.byteEnd((int) (offsets.start(row + 1) - start)));
        }
        stage.truncate(0);
        startBlock(rows);
        if (stage.capacity() < Math.min(size / 2, MAX_BLOCK)) {
            stage = new TextStage(2 * stage.capacity());
        }
    }

    private boolean splitsPair(long rows) {
        for (long row = firstStagedRow; stage.hasPairs() && row < rows; row++) {
            if (stage.splitsPair((int) (offsets.start(row + 1) - size))) {
                return true;
            }
        }
        return false;
    }

    private void startBlock(long row) {
        firstStagedRow = row;
        // An overflow must be raised by the row that causes it.
        if (size > offsets.limit() - TextStage.MAX_BYTES_PER_CHAR * MAX_BLOCK) {
            maxStagedLength = -1;
        }
    }

    private boolean isStaged(long row) {
        return row >= firstStagedRow && stage.length() > 0;
    }

    private String staged(long row) {
        return stage.text((int) (offsets.start(row) - size), (int) (offsets.start(row + 1) - size));
    }

    @Override
    public @Nullable ArrowException faultBefore(long rows) {
        for (long row = firstStagedRow; row < rows && isStaged(row); row++) {
            if (Utf8.indexOfLoneSurrogate(staged(row)) >= 0) {
                return error(Code.VALUE, row, Utf8.loneSurrogateIn(staged(row)));
            }
        }
        return null;
    }

    @Override
    public long fingerprint(long row) {
        return isStaged(row) ? Arrays.hashCode(staged(row).getBytes(UTF_8)) : super.fingerprint(row);
    }

    @Override
    void truncateValues(long rows) {
        super.truncateValues(rows);
        if (hasOffsets()) {
            stage.truncate((int) (offsets.start(rows) - size));
            firstStagedRow = Math.min(firstStagedRow, rows);
        }
    }

    @Override
    ArraySpec finishValues(long length, long nullCount, long bitmap) {
        flush(length);
        return super.finishValues(length, nullCount, bitmap);
    }
}
