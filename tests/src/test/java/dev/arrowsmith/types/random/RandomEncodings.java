package dev.arrowsmith.types.random;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.arrowsmith.testing.RawArray;
import dev.arrowsmith.testing.RawArrays;
import dev.arrowsmith.types.random.Type.Choice;
import dev.arrowsmith.types.random.Type.Entries;
import dev.arrowsmith.types.random.Type.Maybe;
import dev.arrowsmith.types.random.Type.OrNull;
import dev.arrowsmith.types.random.Type.Sequence;
import dev.arrowsmith.types.random.Type.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;

/**
 * Lays modelled values out as some other producer might. Each array is a slice, in any format that holds its values,
 * and may be a dictionary or runs. Outside a slice and under a null lie values that could not be read.
 */
final class RandomEncodings {
    private final Random random;
    private final RandomValues junk;

    RandomEncodings(Random random) {
        this.random = random;
        this.junk = new RandomValues(random, 0.3);
    }

    RawArray batch(Struct record, List<?> rows) {
        return sliced(record, rows);
    }

    private RawArray column(Type type, List<?> values) {
        return switch (random.nextInt(8)) {
            case 0 -> dictionary(type, values);
            case 1 -> runs(type, values);
            default ->
                values.stream().allMatch(Objects::isNull) && random.nextBoolean()
                        ? RawArrays.nulls(values.size())
                        : sliced(type, values);
        };
    }

    private RawArray dictionary(Type type, List<?> values) {
        List<Object> entries = new ArrayList<>(new LinkedHashSet<>(values));
        entries.add(junk.value(type));
        Collections.shuffle(entries, random);
        Number[] indices = values.stream()
                .map(value -> value == null && random.nextBoolean() ? null : entries.indexOf(value))
                .toArray(Number[]::new);
        return RawArrays.dictionary(sliced(type, entries), indices);
    }

    private RawArray runs(Type type, List<?> values) {
        List<Object> heads = new ArrayList<>();
        List<Number> ends = new ArrayList<>();
        for (int end = 1; end <= values.size(); end++) {
            if (end == values.size() || !Objects.equals(values.get(end - 1), values.get(end))) {
                heads.add(values.get(end - 1));
                ends.add(end);
            }
        }
        return RawArrays.runs(sliced(type, heads), ends.toArray(Number[]::new));
    }

    private RawArray sliced(Type type, List<?> values) {
        int offset = random.nextBoolean() ? 0 : random.nextInt(10);
        List<Object> all = new ArrayList<>(junk.list(type, offset));
        all.addAll(values);
        all.addAll(junk.list(type, random.nextInt(2)));
        return plain(type, all).slice(offset, values.size());
    }

    private RawArray plain(Type type, List<?> values) {
        return switch (type) {
            case Leaf leaf -> leaf(leaf, values);
            case OrNull(Type value) -> plain(value, values);
            case Maybe(Type value) -> plain(value, values);
            case Sequence list -> lists(list, values);
            case Entries entries -> maps(entries, values);
            case Struct struct -> structs(struct, struct.components(), i -> "c" + i, values);
            case Choice choice ->
                structs(
                        choice,
                        choice.cases(),
                        i -> RandomRecord.simple(choice.cases().get(i).name()),
                        values);
        };
    }

    private RawArray leaf(Leaf leaf, List<?> values) {
        List<String> formats = leaf.kind().formats();
        boolean anyUnfit = values.stream().anyMatch(value -> Type.UNFIT.equals(value));
        String format = formats.get(anyUnfit ? 0 : random.nextInt(formats.size()));
        List<?> stored = values.stream()
                .map(value -> Type.UNFIT.equals(value) ? leaf.unfitForJava() : value)
                .toList();
        return switch (format) {
            case "b" ->
                RawArrays.booleans(stored.stream().map(Boolean.class::cast).toArray(Boolean[]::new));
            case "u", "U", "vu" ->
                RawArrays.binary(
                        format,
                        stored.stream()
                                .map(value -> value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value)
                                .toArray(byte[][]::new));
            default ->
                RawArrays.numbers(
                        format, stored.stream().map(Number.class::cast).toArray(Number[]::new));
        };
    }

    private RawArray structs(Type type, List<? extends Type> members, IntFunction<String> names, List<?> values) {
        List<List<?>> rows = filled(type, values);
        List<RawArray> children = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            int member = i;
            String name = random.nextInt(4) == 0 ? names.apply(i).toUpperCase(Locale.ROOT) : names.apply(i);
            children.add(column(
                            members.get(i),
                            rows.stream().map(row -> row.get(member)).toList())
                    .name(name));
        }
        Collections.shuffle(children, random);
        return withNulls(RawArrays.struct(children.toArray(RawArray[]::new)), values);
    }

    private RawArray lists(Sequence type, List<?> values) {
        List<List<?>> rows = filled(type, values);
        RawArray elements =
                column(type.element(), rows.stream().flatMap(List::stream).toList());
        boolean fixed = rows.stream().allMatch(row -> row.size() == Sequence.FIXED_SIZE) && random.nextBoolean();
        String format = List.of("+l", "+L", "+vl", "+vL").get(random.nextInt(4));
        return withNulls(
                fixed
                        ? RawArrays.fixedList(Sequence.FIXED_SIZE, elements)
                        : RawArrays.list(format, elements, offsets(rows)),
                values);
    }

    private RawArray maps(Entries type, List<?> values) {
        List<List<?>> rows = filled(type, values);
        List<String> keys = new ArrayList<>();
        for (List<?> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                keys.add("k" + i);
            }
        }
        RawArray entries =
                column(type.value(), rows.stream().flatMap(List::stream).toList());
        return withNulls(RawArrays.map(RawArrays.utf8(keys.toArray(String[]::new)), entries, offsets(rows)), values);
    }

    /** Puts junk in the place of each null. */
    private List<List<?>> filled(Type type, List<?> values) {
        List<List<?>> rows = new ArrayList<>();
        for (Object value : values) {
            Object row = value;
            while (row == null) {
                row = junk.value(type);
            }
            rows.add((List<?>) row);
        }
        return rows;
    }

    private static long[] offsets(List<List<?>> rows) {
        long[] offsets = new long[rows.size() + 1];
        for (int i = 0; i < rows.size(); i++) {
            offsets[i + 1] = offsets[i] + rows.get(i).size();
        }
        return offsets;
    }

    private static RawArray withNulls(RawArray array, List<?> values) {
        String bits = values.stream().map(value -> value == null ? "0" : "1").collect(joining());
        return bits.contains("0") ? array.validity(bits) : array;
    }
}
