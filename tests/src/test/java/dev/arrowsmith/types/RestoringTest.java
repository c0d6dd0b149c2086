package dev.arrowsmith.types;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowRecord;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** Restores a field that has no usual setter: through the container that its getter gives, or by a fluent method. */
class RestoringTest {
    @ArrowRecord
    static final class Catalog {
        private final List<String> items = new ArrayList<>(List.of("default"));
        private final Map<String, Integer> stock = new HashMap<>();
        final Set<String> tags = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        private List<Integer> sizes;

        List<String> getItems() {
            return items;
        }

        Map<String, Integer> getStock() {
            return stock;
        }

        /** As JAXB writes it. */
        List<Integer> getSizes() {
            if (sizes == null) {
                sizes = new ArrayList<>();
            }
            return sizes;
        }
    }

    @ArrowRecord
    static final class Copying {
        private final List<String> items = new ArrayList<>();

        List<String> getItems() {
            return new ArrayList<>(items);
        }
    }

    @ArrowRecord
    static final class Guarded {
        private final List<String> items = new ArrayList<>();

        List<String> getItems() {
            return Collections.unmodifiableList(items);
        }
    }

    @ArrowRecord
    static final class Sharing {
        private static final List<String> DEFAULTS = new ArrayList<>(List.of("default"));

        private final List<String> items = DEFAULTS;

        List<String> getItems() {
            return items;
        }
    }

    @ArrowRecord
    static final class WrappedList {
        private static final List<String> ALL = new ArrayList<>();

        private final List<String> items = ALL;

        List<String> getItems() {
            return Collections.synchronizedList(items);
        }
    }

    @ArrowRecord
    static final class WrappedMap {
        private static final Map<String, Integer> ALL = new ConcurrentHashMap<>(Map.of("default", 0));

        private final Map<String, Integer> stock = Collections.synchronizedMap(ALL);

        Map<String, Integer> getStock() {
            return stock;
        }
    }

    @ArrowRecord
    static final class WrappedAndChecked {
        private static final List<Integer> ALL = new ArrayList<>();

        private final List<Integer> sizes = ALL;

        List<Integer> getSizes() {
            return Collections.checkedList(sizes, Integer.class);
        }
    }

    @ArrowRecord
    static final class WrappedEnums {
        private static final Set<DayOfWeek> ALL = EnumSet.noneOf(DayOfWeek.class);

        private final Set<DayOfWeek> days = ALL;

        Set<DayOfWeek> getDays() {
            return Collections.synchronizedSet(days);
        }
    }

    @ArrowRecord
    record Days(Set<DayOfWeek> days) {}

    @ArrowRecord
    static final class WrappedOwn {
        private final List<String> items = new ArrayList<>();

        List<String> getItems() {
            return Collections.synchronizedList(items);
        }
    }

    @ArrowRecord
    record Stored(List<String> items, Map<String, Integer> stock, List<String> tags, List<Integer> sizes) {}

    @ArrowRecord
    static final class Fluent {
        private int size;
        int scale = 1;

        int size() {
            return size;
        }

        Fluent size(int value) {
            size = value;
            return this;
        }

        int scale() {
            return scale;
        }

        void scale(int factor) {
            scale *= 10 * factor;
        }
    }

    private static ArrowData stored(List<String> items, List<String> tags) {
        return RestoringTest_StoredArrow.export(List.of(new Stored(items, Map.of("a", 1), tags, List.of(3, 2))));
    }

    @Test
    void aContainerWithOnlyAGetterIsFilled() {
        Catalog catalog = RestoringTest_CatalogArrow.importRows(stored(List.of("b", "a"), List.of("y", "x")))
                .getFirst();

        assertThat(catalog.getItems()).containsExactly("b", "a");
        assertThat(catalog.getStock()).isEqualTo(Map.of("a", 1));
        assertThat(catalog.tags).containsExactly("x", "y");
        assertThat(catalog.getSizes()).containsExactly(3, 2);
    }

    @Test
    void oneThatDoesNotKeepWhatItIsGivenIsRefused() {
        List<String> items = List.of("a");

        assertFails(
                Code.VALUE,
                () -> RestoringTest_CopyingArrow.importRows(stored(items, items)),
                "Copying.items did not keep",
                "Row 0");
        assertFails(
                Code.VALUE,
                () -> RestoringTest_GuardedArrow.importRows(stored(items, items)),
                "Guarded.items did not keep");
        assertFails(
                Code.VALUE,
                () -> RestoringTest_CatalogArrow.importRows(stored(items, List.of("a", "A"))),
                "Catalog.tags did not keep");
        assertFails(Code.NULL, () -> RestoringTest_CatalogArrow.importRows(stored(null, items)), "Catalog.items");
    }

    @Test
    void oneThatAllInstancesShareIsRefusedAndStaysAsItWas() {
        for (int attempt = 0; attempt < 2; attempt++) {
            assertFails(
                    Code.VALUE,
                    () -> RestoringTest_SharingArrow.importRows(stored(List.of("a"), List.of())),
                    "Sharing.items is shared",
                    "Row 0");
        }
        assertThat(new Sharing().getItems()).containsExactly("default");
    }

    @Test
    void oneThatIsSharedBehindAWrapperIsRefusedAndStaysAsItWas() {
        assertFails(
                Code.VALUE, () -> RestoringTest_WrappedListArrow.importRows(twoRows()), "WrappedList.items is shared");
        assertFails(
                Code.VALUE, () -> RestoringTest_WrappedMapArrow.importRows(twoRows()), "WrappedMap.stock is shared");
        assertFails(
                Code.VALUE,
                () -> RestoringTest_WrappedAndCheckedArrow.importRows(twoRows()),
                "WrappedAndChecked.sizes is shared");

        assertThat(WrappedList.ALL).isEmpty();
        assertThat(WrappedMap.ALL).isEqualTo(Map.of("default", 0));
        assertThat(WrappedAndChecked.ALL).isEmpty();
    }

    @Test
    void oneThatIsSharedIsNoticedInTheFirstRowThatHasAnElement() {
        ArrowData days =
                RestoringTest_DaysArrow.export(List.of(new Days(Set.of()), new Days(Set.of(DayOfWeek.MONDAY))));

        assertFails(
                Code.VALUE,
                () -> RestoringTest_WrappedEnumsArrow.importRows(days),
                "Row 1",
                "WrappedEnums.days is shared");
        assertThat(WrappedEnums.ALL).isEmpty();
    }

    @Test
    void oneOfItsOwnIsFilledThroughAWrapper() {
        assertThat(RestoringTest_WrappedOwnArrow.importRows(twoRows()))
                .extracting(WrappedOwn::getItems)
                .containsExactly(List.of("a"), List.of("b"));
    }

    private static ArrowData twoRows() {
        return RestoringTest_StoredArrow.export(List.of(
                new Stored(List.of("a"), Map.of("a", 1), List.of(), List.of(1)),
                new Stored(List.of("b"), Map.of("b", 2), List.of(), List.of(2))));
    }

    @Test
    void aFluentMethodSetsOnlyWhatNothingElseCan() {
        Fluent fluent = new Fluent().size(4);
        fluent.scale = 3;

        assertThat(RestoringTest_FluentArrow.importRows(RestoringTest_FluentArrow.export(List.of(fluent)))
                        .getFirst())
                .usingRecursiveComparison()
                .isEqualTo(fluent);
    }
}
