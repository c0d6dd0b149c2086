package dev.arrowsmith.types.random;

import static java.util.stream.Collectors.joining;

import dev.arrowsmith.types.random.Type.Choice;
import dev.arrowsmith.types.random.Type.Entries;
import dev.arrowsmith.types.random.Type.Maybe;
import dev.arrowsmith.types.random.Type.OrNull;
import dev.arrowsmith.types.random.Type.Sequence;
import dev.arrowsmith.types.random.Type.Struct;
import java.lang.reflect.Array;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns modelled values into instances of the compiled records. */
record JavaObjects(ClassLoader loader) {
    private static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> record) {
            return record.getRecordComponents();
        }
    };

    Object of(Type type, Object value) {
        if (value == null && !(type instanceof Maybe)) {
            return type instanceof Leaf leaf && leaf.javaClass().isPrimitive() ? leaf.unfitForArrow() : null;
        }
        return switch (type) {
            case Leaf leaf -> Type.UNFIT.equals(value) ? leaf.unfitForArrow() : leaf.toJava(value);
            case OrNull(Type present) -> of(present, value);
            case Maybe(Type present) -> optional(classOf(type), value == null ? null : of(present, value));
            case Sequence list -> sequence(list, (List<?>) value);
            case Entries(Type entry) -> {
                Map<String, Object> map = new LinkedHashMap<>();
                ((List<?>) value).forEach(each -> map.put("k" + map.size(), of(entry, each)));
                yield map;
            }
            case Struct struct ->
                construct(classOf(struct), parts(struct.components(), value).toArray());
            case Choice choice ->
                parts(choice.cases(), value)
                        .filter(each -> each != null)
                        .findFirst()
                        .orElse(null);
        };
    }

    private Stream<Object> parts(List<? extends Type> types, Object values) {
        return IntStream.range(0, types.size()).mapToObj(i -> of(types.get(i), ((List<?>) values).get(i)));
    }

    private Object sequence(Sequence type, List<?> values) {
        List<Object> list = new ArrayList<>();
        values.forEach(each -> list.add(of(type.element(), each)));
        if (!type.isArray()) {
            return list;
        }
        Object array = Array.newInstance(classOf(type.element()), list.size());
        for (int i = 0; i < list.size(); i++) {
            Array.set(array, i, list.get(i));
        }
        return array;
    }

    private static Object optional(Class<?> type, Object value) {
        if (type == OptionalInt.class) {
            return value == null ? OptionalInt.empty() : OptionalInt.of((int) value);
        }
        if (type == OptionalLong.class) {
            return value == null ? OptionalLong.empty() : OptionalLong.of((long) value);
        }
        if (type == OptionalDouble.class) {
            return value == null ? OptionalDouble.empty() : OptionalDouble.of((double) value);
        }
        return Optional.ofNullable(value);
    }

    Class<?> classOf(Type type) {
        return switch (type) {
            case Leaf leaf -> leaf.javaClass();
            case OrNull(Type value) -> classOf(value);
            case Maybe(Leaf leaf) when leaf.javaClass() == int.class -> OptionalInt.class;
            case Maybe(Leaf leaf) when leaf.javaClass() == long.class -> OptionalLong.class;
            case Maybe(Leaf leaf) when leaf.javaClass() == double.class -> OptionalDouble.class;
            case Maybe maybe -> Optional.class;
            case Sequence list -> list.isArray() ? classOf(list.element()).arrayType() : List.class;
            case Entries entries -> Map.class;
            case Struct struct -> reflect(() -> Class.forName(struct.name(), false, loader));
            case Choice choice -> reflect(() -> Class.forName(choice.name(), false, loader));
        };
    }

    static Object construct(Class<?> record, Object[] components) {
        return reflect(() -> record.getConstructors()[0].newInstance(components));
    }

    static List<Object> components(Object record) {
        return Stream.of(COMPONENTS.get(record.getClass()))
                .map(component -> reflect(() -> component.getAccessor().invoke(record)))
                .toList();
    }

    /** Spells out a value and the class of each of its parts, since records compare their arrays by identity. */
    static String describe(Object value) {
        if (value == null) {
            return "null";
        }
        return value.getClass().getSimpleName()
                + switch (value) {
                    case Record record -> describeAll(components(record).stream());
                    case List<?> list -> describeAll(list.stream());
                    case Map<?, ?> map -> map.keySet() + describeAll(map.values().stream());
                    case Optional<?> optional -> describeAll(optional.stream());
                    case Object array
                    when array.getClass().isArray() ->
                        describeAll(IntStream.range(0, Array.getLength(array)).mapToObj(i -> Array.get(array, i)));
                    default -> " " + value;
                };
    }

    private static String describeAll(Stream<?> values) {
        return values.map(JavaObjects::describe).collect(joining(", ", "(", ")"));
    }

    private static <T> T reflect(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
