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

    /**
     * How full the stage may get with strings that nobody has looked at, which is negative where each must be refused in its
     * own call. The encoder notices a lone surrogate at no cost.
     */
    private int uncheckedRoom = -1;

    TextBuilder(Column column, OpenRows rows, @Nullable ColumnBuilder parent) {
        super(column, rows, parent);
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
        if (value.length() <= Math.min(MAX_STAGED_LENGTH, uncheckedRoom - stage.length())) {
            stage(i, value);
        } else {
            putChecked(i, value);
        }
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
            case String text -> putChecked(i, text);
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

    private void putChecked(int i, String value) {
        requireEncodable(i, value);
        if (value.length() > MAX_STAGED_LENGTH || !mayStage()) {
            flush();
            putEncoded(i, value.getBytes(UTF_8));
            return;
        }
        if (!stage.fits(value)) {
            flush();
        }
        stage(i, value);
        uncheckedRoom = rows.batch.failsAsAWhole() ? stage.capacity() : -1;
    }

    private void requireEncodable(int i, String value) {
        if (Utf8.indexOfLoneSurrogate(value) >= 0) {
            throw error(Code.VALUE, i, Utf8.loneSurrogateIn(value));
        }
    }

    /** An overflow must be raised by the row that causes it, so there must be room for this stage and the next. */
    private boolean mayStage() {
        return hasOffsets && byteCount <= offsets.limit() - 2 * TextStage.MAX_BYTES_PER_CHAR * MAX_STAGE;
    }

    private void putEncoded(int i, byte[] bytes) {
        put(i, bytes);
        firstStaged = size;
    }

    @Override
    long end() {
        return byteCount + stage.length();
    }

    private void flush() {
        if (stage.length() > 0) {
            long start = byteCount;
            if (!stage.encode() || (!stage.isAscii() && splitsAPair())) {
                refuseStaged();
            }
            append(stage.bytes(), stage.byteLength(), rows.spilled + size);
            long[] ends = offsets.block;
            for (int i = stage.isAscii() ? size : firstStaged; i < size; i++) {
                ends[i] = start + stage.byteEnd((int) (ends[i] - start));
            }
            stage.truncate(0);
            if (stage.capacity() < Math.min(byteCount / 2, MAX_STAGE)) {
                stage = new TextStage(2 * stage.capacity());
            }
        }
        firstStaged = size;
        uncheckedRoom = -1;
    }

    private boolean splitsAPair() {
        boolean splits = false;
        for (int i = firstStaged; i < size; i++) {
            splits |= stage.splitsPair(stagedEnd(i));
        }
        return splits;
    }

    private void refuseStaged() {
        for (int i = firstStaged; i < size; i++) {
            requireEncodable(i, stage.substring(i == firstStaged ? 0 : stagedEnd(i - 1), stagedEnd(i)));
        }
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
        firstStaged = 0;
        uncheckedRoom = -1;
    }
}
