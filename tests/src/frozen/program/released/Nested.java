package released;

import static dev.arrowsmith.ArrowKind.*;

import dev.arrowsmith.*;
import java.math.*;
import java.time.*;
import java.util.*;

/** Containers, records within records, sealed interfaces and adapters. */
@ArrowRecord
public record Nested(
        boolean[] flags,
        @ArrowColumn(kind = INT8) byte[] tinies,
        short[] smalls, char[] letters, int[] numbers, long[] bigs,
        @ArrowColumn(shape = 2) float[] vector,
        @ArrowColumn(shape = {2, 3}) double[][] matrix,
        String[] texts,
        @ArrowColumn(kind = {LARGE_LIST, UINT16}) List<List<Integer>> lists,
        Set<Long> set,
        Map<String, Point> map,
        Point point,
        Box<Instant> box,
        Shape shape,
        @ArrowColumn(kind = DENSE_UNION) Shape dense,
        @ArrowColumn(kind = SPARSE_UNION) Shape sparse,
        @ArrowColumn(adapter = Cents.class, scale = 2) long price,
        @ArrowColumn(adapter = Years.class, kind = INT16) List<Year> years) {

    public record Point(int x, String label) {}

    public record Box<T>(T value) {}

    public sealed interface Shape {}

    public record Circle(double radius) implements Shape {}

    public record Dot() implements Shape {}

    public static final class Cents {
        private Cents() {}

        public static BigDecimal toArrow(long cents) {
            return BigDecimal.valueOf(cents, 2);
        }

        public static long fromArrow(BigDecimal amount) {
            return amount.movePointRight(2).longValueExact();
        }
    }

    public static final class Years {
        private Years() {}

        public static int toArrow(Year year) {
            return year.getValue();
        }

        public static Year fromArrow(int year) {
            return Year.of(year);
        }
    }

    static List<Nested> rows() {
        Point point = new Point(1, "a");
        return List.of(
                new Nested(new boolean[] {true, false}, new byte[] {-1}, new short[] {2}, new char[] {'c'},
                        new int[] {4, 5}, new long[0], new float[] {1, 2}, new double[][] {{1, 2, 3}, {4, 5, 6}},
                        new String[] {"a", null}, Arrays.asList(List.of(65535), null, List.of()), Set.of(8L),
                        Map.of("k", point), point, new Box<>(Instant.EPOCH), new Circle(1.5), new Dot(),
                        new Circle(2.5), 1999, Arrays.asList(Year.of(2024), null)),
                new Nested(null, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                        null, null, 0, null));
    }
}
