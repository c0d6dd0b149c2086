package dev.arrowsmith.internal.read;

import java.util.AbstractList;
import java.util.RandomAccess;

/**
 * Checked values that are staged on the heap, and become objects in the loop that asks for them. Each kind has a class
 * of its own, so that the JIT inlines it into generated code. They last until their workspace is recycled.
 *
 * @param <T> the Java type of a value
 */
abstract class LazyValues<T> extends AbstractList<T> implements RandomAccess {
    private final int size;

    LazyValues(int size) {
        this.size = size;
    }

    @Override
    public final int size() {
        return size;
    }
}
