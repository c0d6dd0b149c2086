package dev.arrowsmith.internal.read;

import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.IntegerRange;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads a column as one Java primitive type, with no boxing. The declared format is copied in bulk. */
public final class PrimitiveReader {
    private final Primitive primitive;
    private final boolean sameBits;
    private final IntegerRange range;
    private final String target;
    private final boolean bool8;
    private final @Nullable Decoder<?> mismatch;

    /** Binds a primitive whose column is declared as {@code declared} to what the producer has. */
    public PrimitiveReader(Primitive primitive, Kind declared, Source source) {
        // Of the same width, the declared kind says what the bits mean.
        Kind meaning = declared.width == primitive.kind.width ? declared : primitive.kind;
        this.primitive = primitive;
        this.sameBits = source.type().kind() == meaning;
        this.range = primitive == Primitive.BOOLEAN ? new IntegerRange(0, 1, false) : IntegerRange.of(meaning);
        this.target = meaning == primitive.kind ? primitive.javaName() : meaning.name();
        source.heapBytes(Math.max(1, primitive.kind.width));

        boolean flag = primitive == Primitive.BOOLEAN;
        this.bool8 = flag && source.type().kind() == Kind.INT8 && source.hasExtension("arrow.bool8");
        // The text "7" is no more the char 7 than it is the char '7'.
        boolean misleading = source.family() == Family.TEXT && primitive == Primitive.CHAR;
        boolean reads =
                sameBits || source.family() == Family.NULL || (Numbers.holdsNumbers(source.type()) && !misleading);
        this.mismatch = reads ? null : source.mismatch(primitive.javaName(), flag ? "booleans, 0 and 1" : "numbers");
    }

    public Primitive primitive() {
        return primitive;
    }

    /** Returns whether the stored values are the Java type's bits already. */
    public boolean sameBits() {
        return sameBits;
    }

    /** Returns the bits of plain, present cells, in an array of their workspace. */
    public long[] bits(ArrayNode node, Cells cells) {
        if (mismatch != null) {
            mismatch.decode(node, cells);
        }
        if (sameBits || bool8 || cells.count() == 0) {
            return Numbers.raw(node, cells);
        }
        if (primitive == Primitive.BOOLEAN && node.type().family() == Family.TEXT) {
            return spelledFlags(node, cells);
        }
        return switch (primitive) {
            case FLOAT -> Numbers.floats(node, cells);
            case DOUBLE -> Numbers.doubles(node, cells);
            default -> Numbers.integers(node, cells, range, target);
        };
    }

    /** A folder such as {@code paid=true} gives them, and Python's writers spell it {@code True}. */
    private static long[] spelledFlags(ArrayNode node, Cells cells) {
        long[] flags = new long[cells.count()];
        for (int i = 0; i < flags.length; i++) {
            String text = node.text(cells.at(i));
            flags[i] = text.equalsIgnoreCase("true") ? 1 : 0;
            if (flags[i] == 0 && !text.equalsIgnoreCase("false")) {
                String problem = "found " + Failures.quote(text) + ", but boolean reads the text true or false";
                throw node.error(Code.VALUE, cells.at(i), problem);
            }
        }
        return flags;
    }

    /** Returns whether some cells are read by one copy. */
    public boolean copies(ArrayNode node, Cells cells) {
        return sameBits && cells.isRange() && !node.isEncoded();
    }

    /** Returns a primitive array of any cells, none of which may be null. It is one of their workspace. */
    public Object array(ArrayNode node, Cells cells) {
        if (!node.isEncoded() && node.type().layout().hasValidity && Present.allValid(node, cells)) {
            return plainArray(node, cells);
        }
        Object array = cells.workspace.array(primitive, cells.count());
        for (int position = 0; position < cells.count(); position = cells.nextBlock(position)) {
            Present present =
                    Present.required(node, cells.block(position), "a Java primitive cannot be null. Use its box");
            convert(present.node(), present.cells(), array, position);
        }
        return array;
    }

    /** Does what {@link #array} does for plain, present cells. */
    public Object plainArray(ArrayNode node, Cells cells) {
        int count = cells.count();
        if (primitive == Primitive.LONG && count <= Cells.BLOCK) {
            return bits(node, cells);
        }
        Object array = cells.workspace.array(primitive, count);
        if (copies(node, cells)) {
            primitive.copyIn(node.buffers().values(), node.offset() + cells.at(0), array, count);
        } else if (array instanceof float[] floats && node.type().kind() == Kind.FLOAT16 && cells.isRange()) {
            MemorySegment halves = node.buffers().values().asSlice((node.offset() + cells.at(0)) * Short.BYTES);
            for (int i = 0; i < count; i++) {
                floats[i] = Float.float16ToFloat(halves.getAtIndex(JAVA_SHORT_UNALIGNED, i));
            }
        } else {
            for (int position = 0; position < count; position = cells.nextBlock(position)) {
                convert(node, cells.block(position), array, position);
            }
        }
        return array;
    }

    private void convert(ArrayNode node, Cells block, Object array, int position) {
        long[] bits = bits(node, block);
        for (int i = 0; i < block.count(); i++) {
            primitive.setBits(array, position + i, bits[i]);
        }
    }

    /**
     * A decoder of plain, present cells that wraps each value's bits in an object.
     *
     * @param <T> a box or an optional
     */
    public record Wrapping<T>(PrimitiveReader reader, LongFunction<T> wrap) implements Decoder<T> {
        @Override
        public List<T> decode(ArrayNode node, Cells cells) {
            long[] bits = reader.bits(node, cells);
            Values<T> values = new Values<>(cells.count());
            for (int i = 0; i < cells.count(); i++) {
                values.put(i, wrap.apply(bits[i]));
            }
            return values;
        }
    }
}
