package dev.arrowsmith.internal.convert;

import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.IntegerRange;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.lang.foreign.MemorySegment;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Reads a column as one Java primitive type, with no boxing. The declared format is copied in bulk. */
public final class NumberConversion {
    private final Primitive primitive;
    private final boolean sameBits;
    private final IntegerRange range;
    private final String target;
    private final boolean bool8;
    private final boolean rounds;
    private final @Nullable Mismatch<?> mismatch;

    /** Whether the Java type holds every integer that the column does. */
    private final boolean widens;

    /** Chooses the conversion for a column. */
    public NumberConversion(Primitive primitive, Match match) {
        // Of the same width, the declared kind says what the bits mean.
        Kind declared =
                match.declared().isInferred() ? null : match.declaredType().kind();
        Kind meaning = declared != null && declared.width == primitive.kind.width ? declared : primitive.kind;
        Kind stored = match.type().kind();
        boolean flag = primitive == Primitive.BOOLEAN;
        this.primitive = primitive;
        this.range = flag ? new IntegerRange(0, 1, false) : IntegerRange.of(meaning);
        this.target = meaning == primitive.kind ? primitive.javaName() : meaning.name();
        this.bool8 = flag && stored == Kind.INT8 && match.hasExtension("arrow.bool8");
        this.rounds = match.declared().roundingMode() != RoundingMode.UNNECESSARY;
        this.mismatch = mismatchOf(primitive, match, stored == meaning);
        this.sameBits = stored == meaning && mismatch == null;
        this.widens = stored != null && match.family() == Family.INTEGER && range.contains(IntegerRange.of(stored));
    }

    private static @Nullable Mismatch<?> mismatchOf(Primitive primitive, Match match, boolean sameKind) {
        String extension = match.declared().role() == Column.Role.YEAR ? match.unknownExtension() : null;
        if (extension != null) {
            return Temporals.unknownExtension(match, "Year", extension);
        }
        boolean flag = primitive == Primitive.BOOLEAN;
        // The text "7" is no more the char 7 than it is the char '7'.
        boolean misleading = match.family() == Family.TEXT && primitive == Primitive.CHAR;
        return sameKind || (Numbers.holdsNumbers(match.type()) && !misleading)
                ? null
                : match.mismatch(primitive.javaName(), flag ? "booleans, 0 and 1" : "numbers");
    }

    public Primitive primitive() {
        return primitive;
    }

    /** Returns whether the stored values are the Java type's bits already. */
    public boolean sameBits() {
        return sameBits;
    }

    public @Nullable Mismatch<?> mismatch() {
        return mismatch;
    }

    /** Copies resolved rows to an array of the primitive type, from a position on. A null's value is arbitrary. */
    @SuppressWarnings("ReferenceEquality") // An array of longs takes the bits in place.
    public void read(Selection rows, Object array, int at) {
        int count = rows.count();
        if (mismatch != null) {
            mismatch.requireNone(rows);
        } else if (!rows.isRange() || !readRange(rows.node(), rows.row(0), array, at, count)) {
            long[] bits = array instanceof long[] longs && at == 0 ? longs : rows.scratch();
            bits(rows, bits);
            for (int i = 0; bits != array && i < count; i++) {
                primitive.setBits(array, at + i, bits[i]);
            }
        }
    }

    /** Reads consecutive rows in bulk, if no value can be at fault. Returns whether it did. */
    public boolean readRange(ArrayNode node, long first, Object array, int at, int count) {
        if (sameBits) {
            primitive.copyIn(node.buffers().values(), node.offset() + first, array, at, count);
            return true;
        }
        if (array instanceof float[] floats && node.type().kind() == Kind.FLOAT16) {
            MemorySegment halves = node.buffers().values().asSlice((node.offset() + first) * Short.BYTES);
            for (int i = 0; i < count; i++) {
                floats[at + i] = Float.float16ToFloat(halves.getAtIndex(JAVA_SHORT_UNALIGNED, i));
            }
            return true;
        }
        return false;
    }

    /** Writes the Java type's bits for resolved rows. A null's are arbitrary. */
    public void bits(Selection rows, long[] bits) {
        boolean floating = primitive == Primitive.FLOAT || primitive == Primitive.DOUBLE;
        if (mismatch != null) {
            mismatch.requireNone(rows);
        } else if (sameBits || bool8 || (widens && !floating)) {
            Numbers.raw(rows, bits);
        } else {
            for (int i = 0; i < rows.count(); i++) {
                bits[i] = rows.isNull(i) ? 0 : converted(rows.node(), rows.row(i));
            }
        }
    }

    /** Returns the rule for the type's box. */
    public ValueRule<?> boxes() {
        return mismatch != null
                ? mismatch
                : (node, row) -> primitive.box(sameBits || bool8 ? node.integer(row) : converted(node, row));
    }

    private long converted(ArrayNode node, long row) {
        return switch (primitive) {
            case FLOAT ->
                Float.floatToRawIntBits(
                        rounds
                                ? Numbers.nearestFloat(node, row)
                                : (float) Numbers.binary(node, row, /* single= */ true));
            case DOUBLE -> Double.doubleToRawLongBits(Numbers.binary(node, row, /* single= */ false));
            default ->
                primitive == Primitive.BOOLEAN && node.type().family() == Family.TEXT
                        ? spelledFlag(node, row)
                        : Numbers.integer(node, row, range, target);
        };
    }

    /** A folder such as {@code paid=true} gives one, and Python's writers spell it {@code True}. */
    private static long spelledFlag(ArrayNode node, long row) {
        String text = node.text(row);
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw node.error(
                    Code.VALUE, row, "found " + Failures.quote(text) + ", but boolean reads the text true or false");
        }
        return text.equalsIgnoreCase("true") ? 1 : 0;
    }
}
