package dev.arrowsmith.loops;

import dev.arrowsmith.loops.Type.Choice;
import dev.arrowsmith.loops.Type.Entries;
import dev.arrowsmith.loops.Type.Maybe;
import dev.arrowsmith.loops.Type.OrNull;
import dev.arrowsmith.loops.Type.Sequence;
import dev.arrowsmith.loops.Type.Struct;
import dev.arrowsmith.spi.Column;
import dev.arrowsmith.spi.Encoder;
import dev.arrowsmith.spi.Mapping;
import dev.arrowsmith.spi.Mappings;
import dev.arrowsmith.spi.Output;
import dev.arrowsmith.spi.RecordAccess;
import dev.arrowsmith.spi.Rows;
import dev.arrowsmith.spi.Sink;
import dev.arrowsmith.spi.Sinks;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes the calls that the first release generated for a record or an adapter. */
record ReleasedAccess(
        List<Column<?>> columns,
        List<Class<?>> classes,
        Function<Object, List<?>> takeApart,
        Function<Object[], Object> putTogether)
        implements RecordAccess<Object> {
    static ReleasedAccess of(Struct struct, JavaObjects objects) {
        List<Column<?>> columns = new ArrayList<>();
        for (Type component : struct.components()) {
            columns.add(Column.of(columns.size(), "c" + columns.size(), mapping(component, objects)));
        }
        Class<?> record = objects.classOf(struct);
        return new ReleasedAccess(
                columns,
                struct.components().stream().<Class<?>>map(objects::classOf).toList(),
                JavaObjects::components,
                components -> JavaObjects.construct(record, components));
    }

    static <T, S> Mapping<?> adapter(Class<S> stored, Mapping<S> mapping, Function<T, S> to, Function<S, T> from) {
        return Mappings.adapter(new ReleasedAccess(
                List.of(Column.of(0, "stored", mapping)),
                List.of(stored),
                value -> List.of(to.apply(cast(value))),
                values -> from.apply(cast(values[0]))));
    }

    private static Mapping<?> mapping(Type type, JavaObjects objects) {
        return switch (type) {
            case Leaf leaf -> leaf.releasedMapping();
            case OrNull(Type value) -> mapping(value, objects).nullable();
            case Maybe(Type value) -> {
                Mapping<?> present = mapping(value, objects);
                yield switch (objects.classOf(value).getName()) {
                    case "int" -> Mappings.optionalInt(cast(present));
                    case "long" -> Mappings.optionalLong(cast(present));
                    case "double" -> Mappings.optionalDouble(cast(present));
                    default -> Mappings.optional(present);
                };
            }
            case Sequence list
            when list.isArray() ->
                array(list.format(), mapping(list.element(), objects), objects.classOf(list.element()));
            case Sequence list -> Mappings.list(list.format(), mapping(list.element(), objects));
            case Entries(Type value) -> Mappings.map(Mappings.strings("u"), mapping(value, objects));
            case Struct struct -> Mappings.record(of(struct, objects));
            case Choice choice -> sealed(choice, objects);
        };
    }

    private static Mapping<?> array(String format, Mapping<?> element, Class<?> type) {
        return switch (type.getName()) {
            case "boolean" -> Mappings.booleanArray(format, cast(element));
            case "short" -> Mappings.shortArray(format, cast(element));
            case "char" -> Mappings.charArray(format, cast(element));
            case "int" -> Mappings.intArray(format, cast(element));
            case "long" -> Mappings.longArray(format, cast(element));
            case "float" -> Mappings.floatArray(format, cast(element));
            case "double" -> Mappings.doubleArray(format, cast(element));
            default -> Mappings.array(format, element, size -> (Object[]) Array.newInstance(type, size));
        };
    }

    private static Mapping<?> sealed(Choice choice, JavaObjects objects) {
        List<Column<?>> cases = new ArrayList<>();
        List<Class<?>> classes = new ArrayList<>();
        for (Struct each : choice.cases()) {
            cases.add(Column.of(cases.size(), RandomRecord.simple(each.name()), mapping(each, objects)));
            classes.add(objects.classOf(each));
        }
        return Mappings.<Object>sealed("+s", value -> classes.indexOf(value.getClass()), cases);
    }

    @Override
    public Encoder<Object> encoder(Sinks sinks) {
        List<Sink<Object>> all = IntStream.range(0, columns.size())
                .mapToObj(i -> sink(sinks, columns.get(i), classes.get(i)))
                .toList();
        return new Encoder<>() {
            @Override
            public void set(long row, Object value) {
                List<?> parts = takeApart.apply(value);
                for (int i = 0; i < all.size(); i++) {
                    all.get(i).set(row, parts.get(i));
                }
            }

            @Override
            public int setAll(List<?> values, int from, int to) {
                for (int i = from; i < to; i++) {
                    if (values.get(i) == null) {
                        return i;
                    }
                    set(i, values.get(i));
                }
                return to;
            }
        };
    }

    private static Sink<Object> sink(Sinks sinks, Column<?> column, Class<?> type) {
        return switch (type.getName()) {
            case "boolean" -> {
                Output.Numbers sink = sinks.output(column).numbers();
                yield (row, value) -> sink.setBoolean(row, (boolean) value);
            }
            case "float" -> {
                Output.Numbers sink = sinks.output(column).numbers();
                yield (row, value) -> sink.setFloat(row, (float) value);
            }
            case "double" -> {
                Output.Numbers sink = sinks.output(column).numbers();
                yield (row, value) -> sink.setDouble(row, (double) value);
            }
            case "byte", "short", "char", "int", "long" -> {
                Output.Numbers sink = sinks.output(column).numbers();
                yield (row, value) ->
                        sink.setLong(row, value instanceof Character c ? c : ((Number) value).longValue());
            }
            default -> cast(sinks.of(column));
        };
    }

    @Override
    public List<Object> decode(Rows rows) {
        List<IntFunction<?>> staged = new ArrayList<>();
        for (Column<?> column : columns) {
            Object values = read(rows, column, classes.get(staged.size()));
            staged.add(i -> values instanceof List<?> list ? list.get(i) : Array.get(values, i));
        }
        List<Object> result = new ArrayList<>(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            int row = i;
            result.add(putTogether.apply(
                    staged.stream().map(column -> column.apply(row)).toArray()));
        }
        return result;
    }

    private static Object read(Rows rows, Column<?> column, Class<?> type) {
        return switch (type.getName()) {
            case "boolean" -> rows.booleans(cast(column));
            case "byte" -> rows.bytes(cast(column));
            case "short" -> rows.shorts(cast(column));
            case "char" -> rows.chars(cast(column));
            case "int" -> rows.ints(cast(column));
            case "long" -> rows.longs(cast(column));
            case "float" -> rows.floats(cast(column));
            case "double" -> rows.doubles(cast(column));
            default -> rows.values(column);
        };
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The types are known only at run time.
    private static <T> T cast(Object value) {
        return (T) value;
    }
}
