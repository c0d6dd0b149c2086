package dev.arrowsmith.internal.stream;

import static java.util.Objects.requireNonNull;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.abi.ArraySpec;
import dev.arrowsmith.internal.abi.ArrayStruct;
import dev.arrowsmith.internal.error.Limits;
import dev.arrowsmith.internal.memory.Buffer;
import dev.arrowsmith.internal.memory.BufferSet;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.StoredValue;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.internal.schema.IntegerRange;
import java.util.ArrayList;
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

    /** Takes the encoded field, and the sentence that ends each refusal. */
    public DictionaryMerge(Field field, String advice) {
        this.field = field;
        this.advice = advice;
    }

    static ArraySpec concatenate(Field field, List<Part> parts, BufferSet buffers, long length) {
        DictionaryMerge merge = new DictionaryMerge(field, "Read the stream batch by batch");
        Buffer merged = buffers.newBuffer(length, field.type().width());
        ArrayNode previous = null;
        int[] newIndices = {};
        long next = 0;
        for (Part part : parts) {
            if (previous == null || !isSameMemory(previous, part.node().values())) {
                previous = part.node().values();
                newIndices = merge.add(part.node(), UnaryOperator.identity());
            }
            merge.renumber(part, newIndices, merged, next);
            next += part.length();
        }
        return ArraySpec.of(length, 0, 0, merged.seal(length * field.type().width()))
                .withDictionary(merge.copyValues(buffers));
    }

    /** Adds values as they are, repeated ones too. */
    public void append(Part part) {
        Limits.requireFits(part.node(), size + part.length(), Integer.BYTES);
        values.add(part);
        size += (int) part.length();
    }

    /** Adds what {@code keep} makes of an array's new values, and returns the merged index of each of its values. */
    public int[] add(ArrayNode encoded, UnaryOperator<List<Part>> keep) {
        ArrayNode dictionary = encoded.values();
        Limits.requireFits(dictionary, dictionary.length(), Integer.BYTES);
        learnValues();
        int[] newIndices = new int[(int) dictionary.length()];
        Map<StoredValue, Integer> fresh = new HashMap<>();
        List<Part> parts = new ArrayList<>();
        for (int row = 0; row < newIndices.length; row++) {
            StoredValue value = new StoredValue(dictionary, row);
            int next = size + fresh.size();
            Integer index = known.get(value);
            newIndices[row] = index != null ? index : fresh.computeIfAbsent(value, key -> next);
            if (newIndices[row] == next) {
                boolean adjacent = !parts.isEmpty() && parts.getLast().to() == row;
                parts.add(new Part(dictionary, adjacent ? parts.removeLast().from() : row, row + 1L));
            }
        }
        if (field.isOrdered()
                && IntStream.range(1, newIndices.length).anyMatch(i -> newIndices[i] < newIndices[i - 1])) {
            String problem = "its dictionary is ordered, and a later batch changes that order. " + advice;
            throw encoded.error(Code.VALUE, problem);
        }
        keep.apply(parts).forEach(this::append);
        return newIndices;
    }

    private void learnValues() {
        for (; partsKnown < values.size(); partsKnown++) {
            Part part = values.get(partsKnown);
            for (long row = part.from(); row < part.to(); row++) {
                known.putIfAbsent(new StoredValue(part.node(), row), valuesKnown++);
            }
        }
    }

    /** Writes the merged indices of encoded rows, from {@code at} on. */
    public void renumber(Part rows, int[] newIndices, Buffer target, long at) {
        IntegerRange range = IntegerRange.of(requireNonNull(field.type().kind()));
        ArrayNode node = rows.node();
        for (long row = rows.from(); row < rows.to(); row++) {
            int index = node.isValid(row) ? newIndices[(int) node.valueIndex(row)] : 0;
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

    /** Returns whether two whole arrays of one type stand on the same buffers. */
    public static boolean isSameMemory(ArrayNode a, ArrayNode b) {
        ArrayStruct first = a.struct();
        ArrayStruct second = b.struct();
        return a.offset() == b.offset()
                && a.length() == b.length()
                && first.bufferCount() == second.bufferCount()
                && IntStream.range(0, (int) first.bufferCount()).allMatch(i -> first.buffer(i) == second.buffer(i))
                && IntStream.range(0, a.field().fields().size())
                        .allMatch(i -> isSameMemory(a.wholeChild(i), b.wholeChild(i)))
                && (a.field().dictionary() == null || isSameMemory(a.values(), b.values()));
    }
}
