package dev.arrowsmith.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.convert.StoredValue;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.IntegerRange;
import dev.arrowsmith.internal.schema.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Numbers several dictionaries as one. Equal values share an index, or an enum's would overflow in a few batches. */
public final class DictionaryMerge {
    private final Field field;
    private final String advice;
    private final List<Part> values = new ArrayList<>();
    private int size;

    // The index of each value of the first parts. The rest are hashed only if another dictionary comes.
    private final Map<StoredValue, Integer> known = new HashMap<>();
    private int partsKnown;
    private int valuesKnown;

    // The merged index of each value of the latest dictionary, of which the first few have their own.
    private int[] indices = {};
    private int unchanged;

    /** Takes the encoded field, and the sentence that ends each refusal. */
    public DictionaryMerge(Field field, String advice) {
        this.field = field;
        this.advice = advice;
    }

    static ArraySpec concatenate(Field field, List<Part> parts, BufferSet buffers, long length) {
        DictionaryMerge merge = new DictionaryMerge(field, "Read the stream batch by batch");
        Buffer merged = buffers.newBuffer(length, field.type().width());
        ArrayNode previous = null;
        long next = 0;
        for (Part part : parts) {
            ArrayNode dictionary = part.node().values();
            long seen = previous != null && startsWithMemoryOf(dictionary, previous) ? previous.length() : 0;
            merge.add(part.node(), seen, UnaryOperator.identity());
            previous = dictionary;
            merge.renumber(part, merged, next);
            next += part.length();
        }
        return ArraySpec.of(length, 0, 0, merged.seal(length * field.type().width()))
                .withDictionary(merge.copyValues(buffers));
    }

    /** Takes a first dictionary as it is, repeated values too. */
    public void start(Part first) {
        append(first);
        unchanged = size;
    }

    private void append(Part part) {
        Limits.requireFits(part.node(), size + part.length(), Integer.BYTES);
        values.add(part);
        size += (int) part.length();
    }

    /**
     * Adds what {@code keep} makes of the new values in an array's dictionary.
     *
     * @param seen the length of the dictionary before, if this one starts with it, and else 0. Those cost nothing.
     */
    public void add(ArrayNode encoded, long seen, UnaryOperator<List<Part>> keep) {
        ArrayNode dictionary = encoded.values();
        int length = Limits.requireFits(dictionary, dictionary.length(), Integer.BYTES);
        if (indices.length < length) {
            indices = Arrays.copyOf(indices, Math.clamp(2L * indices.length, length, Limits.JAVA_LENGTH));
        }
        learnValues();
        unchanged = (int) Math.min(unchanged, seen);
        Map<StoredValue, Integer> fresh = new HashMap<>();
        List<Part> parts = new ArrayList<>();
        for (int row = (int) seen; row < length; row++) {
            StoredValue value = new StoredValue(dictionary, row);
            int next = size + fresh.size();
            Integer index = known.get(value);
            indices[row] = index != null ? index : fresh.computeIfAbsent(value, key -> next);
            if (indices[row] == next) {
                boolean adjacent = !parts.isEmpty() && parts.getLast().to() == row;
                parts.add(new Part(dictionary, adjacent ? parts.removeLast().from() : row, row + 1L));
            }
            if (field.isOrdered() && row > 0 && indices[row] < mergedIndex(row - 1)) {
                String problem = "its dictionary is ordered, and a later batch changes that order. " + advice;
                throw encoded.error(Code.VALUE, problem);
            }
            if (unchanged == row && indices[row] == row) {
                unchanged++;
            }
        }
        keep.apply(parts).forEach(this::append);
    }

    /** Returns the number of merged values. */
    public int size() {
        return size;
    }

    /** Returns whether each value of the latest dictionary, which has this length, keeps its index. */
    public boolean keepsIndices(long length) {
        return unchanged == length;
    }

    private int mergedIndex(int index) {
        return index < unchanged ? index : indices[index];
    }

    private void learnValues() {
        for (; partsKnown < values.size(); partsKnown++) {
            Part part = values.get(partsKnown);
            for (long row = part.from(); row < part.to(); row++) {
                known.putIfAbsent(new StoredValue(part.node(), row), valuesKnown++);
            }
        }
    }

    /** Writes the merged indices of rows that use the latest dictionary, from {@code at} on. */
    public void renumber(Part rows, Buffer target, long at) {
        IntegerRange range = IntegerRange.of(requireNonNull(field.type().kind()));
        ArrayNode node = rows.node();
        for (long row = rows.from(); row < rows.to(); row++) {
            int index = node.isValid(row) ? mergedIndex((int) node.valueIndex(row)) : 0;
            if (!range.contains(index)) {
                String problem = "the batches together have more distinct values than the indices of "
                        + FieldText.brief(field) + " can number. " + advice;
                throw node.error(Code.VALUE, row, problem);
            }
            target.putInteger(at++, node.type().width(), index);
        }
    }

    public ArraySpec copyValues(BufferSet buffers) {
        return Concatenation.of(requireNonNull(field.dictionary()), values, buffers);
    }

    /** Returns whether a whole array is another of its type, or a longer one on the same buffers. Both must be live. */
    public static boolean startsWithMemoryOf(ArrayNode array, ArrayNode start) {
        ArrayStruct first = array.struct();
        ArrayStruct second = start.struct();
        // The last buffer of views only has the sizes of the others.
        long buffers = first.bufferCount() - (array.type().layout() == Layout.VIEW ? 1 : 0);
        return array.offset() == start.offset()
                && array.length() >= start.length()
                && first.bufferCount() == second.bufferCount()
                && (array.buffers().validity() == null) == (start.buffers().validity() == null)
                && IntStream.range(0, (int) buffers).allMatch(i -> first.buffer(i) == second.buffer(i))
                && IntStream.range(0, array.field().fields().size())
                        .allMatch(i -> startsWithMemoryOf(array.wholeChild(i), start.wholeChild(i)))
                && (array.field().dictionary() == null || startsWithMemoryOf(array.values(), start.values()));
    }
}
