package dev.arrowsmith.types.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A list of boxes gives the same rows and errors whatever its class, though an {@code ArrayList} has its own loop. */
class ListClassesTest {
    @NullMarked
    record Boxes(
            List<@Nullable Integer> counts,
            @ArrowColumn(shape = 2) List<Double> point,
            @ArrowColumn(kind = ArrowKind.UINT8) List<List<Integer>> levels,
            Optional<List<OptionalLong>> serials) {}

    enum ListClass {
        ARRAY,
        LINKED,
        COPY_ON_WRITE,
        VIEW;

        @SuppressWarnings("JdkObsolete") // It stands for any list with no fast index.
        <T> List<T> of(List<T> elements) {
            return switch (this) {
                case ARRAY -> new ArrayList<>(elements);
                case LINKED -> new LinkedList<>(elements);
                case COPY_ON_WRITE -> new CopyOnWriteArrayList<>(elements);
                case VIEW -> Collections.unmodifiableList(elements);
            };
        }

        Boxes row(int i) {
            return new Boxes(
                    of(IntStream.range(0, i % 7)
                            .mapToObj(j -> j == 3 ? null : (Integer) (i + j))
                            .toList()),
                    of(List.of(0.5 * i, -0.5 * i)),
                    of(List.of(of(List.of(i % 256)), of(List.of()))),
                    Optional.of(of(List.of(OptionalLong.of(i), OptionalLong.empty()))));
        }

        Boxes row(List<Double> point, List<Integer> level) {
            return new Boxes(List.of(), of(point), of(List.of(of(List.of(0)), of(level))), Optional.empty());
        }
    }

    @ParameterizedTest
    @EnumSource
    void givesItsElementsBetweenListsOfAnotherClass(ListClass lists) {
        List<Boxes> rows = IntStream.range(0, 2000)
                .mapToObj(i -> (i % 3 == 0 ? ListClass.VIEW : lists).row(i))
                .toList();
        assertThat(ListClassesTest_BoxesArrow.importRows(ListClassesTest_BoxesArrow.export(rows)))
                .isEqualTo(rows);
    }

    @ParameterizedTest
    @EnumSource
    void namesTheElementAtFault(ListClass lists) {
        assertRefused(lists, lists.row(Arrays.asList(1.0, null), List.of()), "point[1]", "found null");
        assertRefused(lists, lists.row(List.of(1.0, 2.0, 3.0), List.of()), "point", "3 elements");
        assertRefused(lists, lists.row(List.of(1.0, 2.0), List.of(1, 2, 256)), "levels[1][2]", "found 256");
    }

    private static void assertRefused(ListClass lists, Boxes faulty, String column, String cause) {
        assertThatThrownBy(() -> ListClassesTest_BoxesArrow.export(List.of(lists.row(5), faulty)))
                .isInstanceOfSatisfying(ArrowException.class, error -> {
                    assertThat(error.column()).hasValue(column);
                    assertThat(error.row()).hasValue(1);
                    assertThat(error).hasMessageContaining(cause);
                });
    }
}
