package bad;

import dev.arrowsmith.*;
import java.util.*;

@ArrowRecord
record Recursion(
        // error: Recursion.children: Recursion contains itself, and an Arrow schema cannot. Mark the field that leads back @ArrowIgnore, or refer to it by an id.
        List<Recursion> children,
        // error: Recursion.expression.Sum.left: Expression contains itself, and an Arrow schema cannot. Mark the field that leads back @ArrowIgnore, or refer to it by an id.
        Expression expression,
        // error: Recursion.growing: the schema nests more than 64 levels deep. Flatten it, or use an adapter.
        Growing<Long> growing,
        // error: Recursion.doubling: the schema nests more than 64 levels deep. Flatten it, or use an adapter.
        Doubling<Long> doubling,
        int[][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][] deepest,
        // error: Recursion.tooDeep: the schema nests more than 64 levels deep. Flatten it, or use an adapter.
        int[][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][][] tooDeep) {
    sealed interface Expression {}

    record Sum(Expression left, Expression right) implements Expression {}

    record Growing<T>(Growing<List<T>> left, Growing<Set<T>> right) {}

    record Doubling<T>(Doubling<Map<T, T>> next) {}
}
