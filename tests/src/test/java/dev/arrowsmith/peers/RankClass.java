package dev.arrowsmith.peers;

import dev.arrowsmith.ArrowData;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls the class of one kind and rank by reflection, since the 36 classes share no type. */
record RankClass(TableKind kind, int rank) {
    /** Returns the values that the tests of this class use. No size is a multiple of a byte or a block. */
    Grid grid() {
        return switch (rank) {
            case 1 -> Grid.of(kind, 131);
            case 2 -> Grid.of(kind, 37, 19);
            default -> Grid.of(kind, 9, 5, 11);
        };
    }

    ArrowData export(String method, Object... arguments) {
        return (ArrowData) call(null, method, arguments);
    }

    /** Exports a flat array, followed by its dimensions. */
    ArrowData exportFlat(String method, Grid grid, List<Long> values) {
        return export(
                method,
                Stream.concat(Stream.of(grid.flatArray(values)), grid.shape().stream())
                        .toArray());
    }

    /** Fills a rank-1 writer. */
    ArrowData write(Grid grid) {
        Object writer = call(null, "writer", grid.cells().size());
        for (int i = 0; i < grid.cells().size(); i++) {
            Long bits = grid.cells().get(i);
            call(writer, "set", i, kind.box(bits == null ? kind.mask : bits));
            if (bits == null) {
                call(writer, "setNull", i);
            }
        }
        ArrowData data = (ArrowData) call(writer, "export");
        call(writer, "close");
        return data;
    }

    /** Fills a tensor writer. */
    ArrowData writeTensor(Grid grid) {
        Object writer = call(null, "tensorWriter", grid.shape().toArray());
        for (int i = 0; i < grid.cells().size(); i++) {
            Object value = kind.box(grid.cells().get(i));
            call(
                    writer,
                    "set",
                    Stream.concat(Stream.of(grid.index(i)), Stream.of(value)).toArray());
        }
        return (ArrowData) call(writer, "export");
    }

    /** Wraps the cells, in an arena that the release closes. */
    @SuppressWarnings("MustBeClosedChecker")
    ArrowData wrap(Grid grid) {
        Arena arena = Arena.ofShared();
        int width = Long.bitCount(kind.mask) / Byte.SIZE;
        MemorySegment values = arena.allocate((long) grid.cells().size() * width, width);
        for (int i = 0; i < grid.cells().size(); i++) {
            MemorySegment.copy(
                    MemorySegment.ofArray(new long[] {grid.cells().get(i)}), 0, values, (long) i * width, width);
        }
        List<Object> arguments = new ArrayList<>(List.of(values));
        arguments.addAll(rank == 1 ? List.of() : grid.shape());
        arguments.add((Runnable) arena::close);
        return export(rank == 1 ? "wrap" : "wrapTensor", arguments.toArray());
    }

    /** Returns a view's mask and its count of nulls. */
    List<Object> nulls(ArrowData data) {
        Object view = call(null, "view", data);
        try {
            return List.of(call(view, "validity"), call(view, "nullCount"));
        } finally {
            call(view, "close");
        }
    }

    Grid importArray(ArrowData data) {
        return Grid.ofArray(kind, call(null, "importArray", data));
    }

    /** Reads every cell through {@code view} or {@code sharedView}. */
    Grid view(String method, ArrowData data) {
        Object view = call(null, method, data);
        try {
            long[] sizes = rank == 1 ? new long[] {(long) call(view, "length")} : (long[]) call(view, "shape");
            Grid shaped = Grid.of(
                    kind, LongStream.of(sizes).mapToObj(Math::toIntExact).toArray(Integer[]::new));
            List<Long> cells = IntStream.range(0, shaped.cells().size())
                    .<Object[]>mapToObj(shaped::index)
                    .map(index -> (boolean) call(view, "isNull", index) ? null : kind.bits(call(view, "get", index)))
                    .toList();
            return new Grid(kind, shaped.shape(), cells);
        } finally {
            call(view, "close");
        }
    }

    private Object call(@Nullable Object target, String name, Object... arguments) {
        try {
            Class<?> type = target == null ? Class.forName("dev.arrowsmith.array." + this) : target.getClass();
            Method method = Stream.of(type.getMethods())
                    .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
                    .findFirst()
                    .orElseThrow(() -> new NoSuchMethodException(name));
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(this + "." + name, e);
        }
    }

    @Override
    public String toString() {
        return kind.className + "Rank" + rank;
    }
}
