package bad;

import dev.arrowsmith.*;

class Declarations {
    // error: @ArrowTable is for records, and Plain is not one. Make it a record, or remove the annotation.
    @ArrowTable final class Plain {}

    record Derived(int size) {
        // error: @ArrowColumn is for a record's components and a class's instance fields, and twice() is neither. Move it to one.
        @ArrowColumn int twice() {
            return 2 * size;
        }
    }

    // error: Both has both @ArrowRecord and @ArrowTable. Keep @ArrowRecord if an instance is one row, or @ArrowTable if it holds whole columns.
    @ArrowRecord @ArrowTable record Both(int[] values) {}

    // error: Secret is private, so generated code cannot reach it. Remove 'private' from Secret.
    @ArrowRecord private record Secret(int value) {}

    private static class Vault {
        // error: Inside is private, so generated code cannot reach it. Remove 'private' from Vault.
        @ArrowRecord record Inside(int value) {}
    }

    // error: Generic is generic, which an @ArrowTable cannot be. Replace its type parameters with concrete types.
    @ArrowTable record Generic<T>(T[] values) {}

    // error: Taken needs the class name bad.Declarations_TakenArrow, which is taken. Rename the record or the other class.
    @ArrowRecord record Taken(int value) {}

    record Twice(
            // error: Twice.value: the component and its accessor have different @ArrowColumn annotations. Keep one.
            @ArrowColumn(name = "a") int value) {
        @ArrowColumn(name = "b")
        @Override
        public int value() {
            return value;
        }
    }
}

class Declarations_TakenArrow {}
