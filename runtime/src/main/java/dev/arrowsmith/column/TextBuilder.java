package dev.arrowsmith.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.convert.TextStage;
import dev.arrowsmith.internal.schema.Utf8;
import dev.arrowsmith.spi.Column;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sets the values of a text column. */
public final class TextBuilder extends BytesBuilder {
    // Short strings are staged, and encoded in one call. Until then their offsets assume a byte for each character.
    private static final int MAX_STAGED_LENGTH = 256;
    private static final int MAX_STAGE = 2048;

    /** It grows with use, so that a small batch pays for a small one. */
    private TextStage stage = new TextStage(MAX_STAGED_LENGTH);

    private int firstStaged;

    /** The longest string to stage, which is negative once none may be. */
    private int maxStagedLength;

    TextBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
        rows.batch.add(this);
        startStage(0);
    }

    /**
     * Sets a row to a string, or to null.
     *
     * @throws ArrowException {@code VALUE} if it has a lone surrogate
     */
    @SuppressWarnings("exports")
    public void set(int i, @Nullable String value) {
        if (value == null) {
            setNull(i);
            return;
        }
        open(i);
        if (!rows.batch.checksTextLate()) {
            requireEncodable(i, value);
        }
        putText(i, value);
    }

    @Override
    @SuppressWarnings("exports")
    public void set(int i, byte @Nullable [] value) {
        if (value == null) {
            setNull(i);
            return;
        }
        open(i);
        // A copy, so that what is checked is what is stored.
        byte[] bytes = value.clone();
        if (Utf8.decode(bytes, 0, bytes.length) == null) {
            throw error(Code.VALUE, i, Utf8.MALFORMED);
        }
        flush();
        putEncoded(i, bytes);
    }

    @Override
    void setValue(int i, Object value) {
        switch (value) {
            case String text -> {
                requireEncodable(i, text);
                putText(i, text);
            }
            case UUID uuid -> set(i, uuid.toString());
            case Enum<?> constant -> set(i, constant.name());
            case byte[] bytes -> set(i, bytes);
            default -> throw wrongType(i, value);
        }
    }

    private void stage(int i, String value) {
        stage.add(value);
        offsets.block[i] = end();
        size = i + 1;
    }

    private void putText(int i, String value) {
        if (value.length() <= maxStagedLength && stage.fits(value)) {
            stage(i, value);
        } else {
            putAfterFlush(i, value);
        }
    }

    private void putAfterFlush(int i, String value) {
        flush();
        if (value.length() <= maxStagedLength) {
            stage(i, value);
        } else {
            requireEncodable(i, value);
            putEncoded(i, value.getBytes(UTF_8));
        }
    }

    private void requireEncodable(int i, String value) {
        if (Utf8.indexOfLoneSurrogate(value) >= 0) {
            throw error(Code.VALUE, i, Utf8.loneSurrogateIn(value));
        }
    }

    private void putEncoded(int i, byte[] bytes) {
        put(i, bytes);
        startStage(size);
    }

    @Override
    long end() {
        return byteCount + stage.length();
    }

    private void flush() {
        if (stage.length() > 0) {
            long start = byteCount;
            if (!stage.encode(offsets.block, firstStaged, size, start)) {
                rows.batch.checkText();
            }
            append(stage.bytes(), stage.byteLength(), rows.spilled + size);
            stage.correct(offsets.block, firstStaged, size, start);
            stage.truncate(0);
            if (stage.capacity() < Math.min(byteCount / 2, MAX_STAGE)) {
                stage = new TextStage(2 * stage.capacity());
            }
        }
        startStage(size);
    }

    private void startStage(int i) {
        firstStaged = i;
        // An overflow must be raised by the row that causes it.
        boolean nearlyFull = byteCount > offsets.limit() - TextStage.MAX_BYTES_PER_CHAR * MAX_STAGE;
        maxStagedLength = hasOffsets && !nearlyFull ? MAX_STAGED_LENGTH : -1;
    }

    /** Returns the error for the first staged string that has one, if any has. */
    @Nullable
    ArrowException findLoneSurrogate() {
        for (int i = firstStaged; stage.length() > 0 && i < size; i++) {
            String text = stage.substring(i == firstStaged ? 0 : stagedEnd(i - 1), stagedEnd(i));
            if (Utf8.indexOfLoneSurrogate(text) >= 0) {
                return error(Code.VALUE, i, Utf8.loneSurrogateIn(text));
            }
        }
        return null;
    }

    private int stagedEnd(int i) {
        return (int) (offsets.block[i] - byteCount);
    }

    @Override
    void store() {
        flush();
        super.store();
    }

    @Override
    void keep(int kept) {
        super.keep(kept);
        firstStaged = Math.min(firstStaged, kept);
    }

    @Override
    void truncate(long length) {
        long end = hasOffsets ? offsets.start(keptOf(length)) : 0;
        super.truncate(length);
        stage.truncate((int) (end - byteCount));
    }

    @Override
    void clear() {
        super.clear();
        stage.truncate(0);
        startStage(0);
    }
}
