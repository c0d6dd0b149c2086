package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.PrimitiveReader;
import dev.arrowsmith.internal.read.Ranges;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.read.Values;
import dev.arrowsmith.internal.write.ListColumn;
import dev.arrowsmith.internal.write.NumberColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.spi.Mapping;
import dev.arrowsmith.spi.Sink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A Java container that is stored as a list.
 *
 * @param <C> the container
 * @param <E> its elements, or their box
 */
public final class Container<C, E> {
    /** The kinds of container. */
    public enum Form {
        LIST,
        SET,
        MAP,
        ARRAY,
        PRIMITIVE_ARRAY
    }

    final Form form;
    final TypeMapping<E> element;
    private final @Nullable IntFunction<Object[]> newArray;

    /** Describes a container. An array of references needs {@code newArray}, for its erased element type. */
    public Container(Form form, Mapping<E> element, @Nullable IntFunction<Object[]> newArray) {
        this.form = form;
        this.element = (TypeMapping<E>) element;
        this.newArray = newArray;
    }

    PrimitiveConversion<E> primitives() {
        return (PrimitiveConversion<E>) element.conversion();
    }

    int size(C container) {
        return form == Form.PRIMITIVE_ARRAY
                ? primitives().primitive().length(container)
                : elements(container).size();
    }

    @SuppressWarnings("unchecked") // The form says what C is.
    private Collection<E> elements(C container) {
        return switch (form) {
            case MAP -> (Collection<E>) ((Map<?, ?>) container).entrySet();
            case ARRAY -> Arrays.asList((E[]) container);
            default -> (Collection<E>) container;
        };
    }

    /** Writes a container's elements from a row on. */
    @FunctionalInterface
    interface Spreader<C> {
        void spread(C container, int size, long first);
    }

    Spreader<C> spreader(OutputColumn elements) {
        if (form == Form.PRIMITIVE_ARRAY) {
            return (array, size, first) -> ((NumberColumn) elements).setArray(first, array);
        }
        Sink<E> sink = element.conversion().sink(elements);
        return (container, size, first) -> writeAll(elements(container), size, sink, first);
    }

    /** Writes a collection, which another thread or the user's own code may be changing. */
    static <E> void writeAll(Iterable<E> elements, int size, Sink<E> sink, long first) {
        Iterator<E> iterator = elements.iterator();
        int written = 0;
        while (written < size && iterator.hasNext()) {
            sink.set(first + written++, iterator.next());
        }
        if (written != size || iterator.hasNext()) {
            throw ListColumn.changed(size);
        }
    }

    /** Returns the decoder of the elements, which {@link #assemble} takes. */
    Decoder<E> elementReader(Source elements) {
        return form == Form.PRIMITIVE_ARRAY ? primitives().decoder(elements) : element.reader(elements);
    }

    /** Reads a new, modifiable container from each range of a list's child. */
    @SuppressWarnings("unchecked") // The form says what C is.
    List<C> assemble(Decoder<E> reader, ArrayNode child, Ranges ranges) {
        Values<C> containers = new Values<>(ranges.count());
        if (form == Form.PRIMITIVE_ARRAY) {
            PrimitiveReader primitives = ((PrimitiveReader.Wrapping<E>) reader).reader();
            for (int i = 0; i < ranges.count(); i++) {
                containers.put(i, (C) primitives.array(child, ranges.cells(i)));
            }
            return containers;
        }
        List<E> elements = reader.decodeAll(child, ranges.allCells(child));
        for (int i = 0; i < ranges.count(); i++) {
            containers.put(i, (C) collect(elements, (int) ranges.before(i), ranges.size(i)));
        }
        return containers;
    }

    private Object collect(List<E> elements, int from, int size) {
        if (form == Form.MAP) {
            Map<Object, Object> map = LinkedHashMap.newLinkedHashMap(size);
            for (int i = 0; i < size; i++) {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) elements.get(from + i);
                map.put(entry.getKey(), entry.getValue());
            }
            return map;
        }
        if (newArray != null) {
            Object[] array = newArray.apply(size);
            for (int i = 0; i < size; i++) {
                array[i] = elements.get(from + i);
            }
            return array;
        }
        Collection<E> collection = form == Form.SET ? LinkedHashSet.newLinkedHashSet(size) : new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            collection.add(elements.get(from + i));
        }
        return collection;
    }
}
