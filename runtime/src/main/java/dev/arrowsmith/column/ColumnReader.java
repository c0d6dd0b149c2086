package dev.arrowsmith.column;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowInterval;
import dev.arrowsmith.ArrowRow;
import dev.arrowsmith.internal.convert.HeapUse;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.ScalarRules;
import dev.arrowsmith.internal.convert.Selection;
import dev.arrowsmith.internal.schema.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * One column of a batch. Its {@code as} methods return a reader for a Java type, which converts by value as an import does:
 * from any encoding, and exactly or not at all. A type that does not suit is {@code TYPE} once a value is present.
 */
public final class ColumnReader {
    final Match match;
    final HeapUse use;
    final Selection rows = new Selection();

    private final boolean isBatch;

    /** Each is known by its class, or by the class of its values. */
    private final List<Class<?>> keys = new ArrayList<>(1);

    private final List<TypedReader> readers = new ArrayList<>(1);

    /** The rows that are still loaded one by one, since one of them is at fault. */
    private int suspects;

    ColumnReader(Match match, HeapUse use, boolean isBatch) {
        this.match = match;
        this.use = use;
        this.isBatch = isBatch;
    }

    /** Returns the column's field, as its producer gave it. */
    public ArrowField field() {
        return match.encoded();
    }

    /** Returns whether a row of the current block is null, or lies within a null. */
    public boolean isNull(int i) {
        return rows.isNull(i);
    }

    /** Returns whether the producer lacks this column, which only one that a record declares can be. */
    public boolean isMissing() {
        return match.position() == Match.MISSING;
    }

    /** Returns an error that names this column and a row of the current block, for a value that the caller itself refuses. */
    public ArrowException error(Code code, int i, String problem) {
        return rows.error(code, Objects.checkIndex(i, rows.count()), problem);
    }

    /** Returns a reader of {@code boolean} values. */
    public BooleanReader asBooleans() {
        return reader(BooleanReader.class, BooleanReader::new);
    }

    /** Returns a reader of {@code byte} values. */
    public ByteReader asBytes() {
        return reader(ByteReader.class, ByteReader::new);
    }

    /** Returns a reader of {@code short} values. */
    public ShortReader asShorts() {
        return reader(ShortReader.class, ShortReader::new);
    }

    /** Returns a reader of {@code char} values. */
    public CharReader asChars() {
        return reader(CharReader.class, CharReader::new);
    }

    /** Returns a reader of {@code int} values. */
    public IntReader asInts() {
        return reader(IntReader.class, IntReader::new);
    }

    /** Returns a reader of {@code long} values. */
    public LongReader asLongs() {
        return reader(LongReader.class, LongReader::new);
    }

    /** Returns a reader of {@code float} values. */
    public FloatReader asFloats() {
        return reader(FloatReader.class, FloatReader::new);
    }

    /** Returns a reader of {@code double} values. */
    public DoubleReader asDoubles() {
        return reader(DoubleReader.class, DoubleReader::new);
    }

    /**
     * Returns a reader of a type: a box, {@code String}, an enum, {@code UUID}, {@code BigDecimal}, {@code BigInteger}, a
     * date or time of {@code java.time}, {@link ArrowInterval}, or a primitive array. {@code Object} reads the values that an
     * {@link ArrowRow} has.
     *
     * @throws IllegalArgumentException for any other type
     */
    public <T> ValueReader<T> as(Class<T> type) {
        return reader(type, column -> ValueReaders.of(type, column));
    }

    /** Returns a reader of an enum, given all of its constants. */
    public <E extends Enum<E>> ValueReader<E> asEnum(E[] constants) {
        return reader(constants.getClass(), column -> ValueReaders.ofRule(ScalarRules.enums(constants, match), column));
    }

    /** Returns a reader of lists or maps. */
    public ListReader asLists() {
        return reader(ListReader.class, ListReader::new);
    }

    /** Returns a reader of structs. */
    public StructReader asStruct() {
        return reader(StructReader.class, StructReader::new);
    }

    /** Returns a reader of unions, or of structs in which exactly one member is set. */
    public UnionReader asUnion() {
        return reader(UnionReader.class, UnionReader::new);
    }

    private <R extends TypedReader> R reader(Class<?> key, Function<ColumnReader, R> factory) {
        // Bytes are read as they are, whatever they mean, and a row's values are the storage of any extension.
        if (key != byte[].class && key != Object.class && match.dimension() == null) {
            match.requireKnownType();
        }
        return uncheckedReader(key, factory);
    }

    @SuppressWarnings("unchecked") // A key stands for one class of reader.
    <R extends TypedReader> R uncheckedReader(Class<?> key, Function<ColumnReader, R> factory) {
        int known = keys.indexOf(key);
        if (known >= 0) {
            return (R) readers.get(known);
        }
        R reader = factory.apply(this);
        if (rows.count() > 0) {
            reader.load();
        }
        readers.add(reader);
        keys.add(key);
        return reader;
    }

    /** Makes the reader of a column below this one. */
    ColumnReader child(Match child) {
        return new ColumnReader(child, use.of(child), false);
    }

    /**
     * Loads some of the rows that {@code choose} selects, and returns how many. A block is read a column at a time, so after
     * a fault its rows come one by one, and the first that is at fault is the one to throw.
     */
    int loadSome(int wanted, IntConsumer choose) {
        int count = suspects > 0 ? 1 : wanted;
        int left = Math.max(0, suspects - 1);
        try {
            choose.accept(count);
            load();
            suspects = left;
            return count;
        } catch (Throwable e) {
            unload();
            if (count == 1 || !(e instanceof ArrowException)) {
                throw e;
            }
        }
        suspects = count;
        return loadSome(wanted, choose);
    }

    /** Resolves the rows that were chosen, and has each reader stage them. */
    void load() {
        if (match.dimension() == null && isMissing()) {
            rows.hideAll();
        } else if (match.dimension() == null) {
            rows.resolve(!match.declared().isInferred());
        }
        for (int i = 0; isBatch && rows.hasNulls() && i < rows.count(); i++) {
            if (rows.isNull(i)) {
                throw rows.error(Code.NULL, i, "found null, but a record batch has no null rows");
            }
        }
        for (int k = 0; k < readers.size(); k++) {
            readers.get(k).load();
        }
    }

    void forgetRows() {
        rows.clear();
        for (int k = 0; k < readers.size(); k++) {
            readers.get(k).forgetRows();
        }
    }

    void unload() {
        forgetRows();
        suspects = 0;
        for (int k = 0; k < readers.size(); k++) {
            readers.get(k).unload();
        }
    }

    void requireMatching() {
        if (match.family() != Family.NULL) {
            readers.forEach(TypedReader::requireMatching);
        }
    }
}
