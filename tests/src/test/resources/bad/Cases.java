package bad;

import dev.arrowsmith.*;

@ArrowRecord
record Cases(
        // error: Cases.shape: Shape permits Point, which is neither a record nor a final class with @ArrowRecord. Make it one, list the cases in @ArrowSubtypes, or use an adapter.
        // error: Cases.shape.Blob.outline: Object has no Arrow mapping. Use a supported type, or convert it with @ArrowColumn(adapter = ...).
        Shape shape,
        // error: Cases.source: Source does not fix every type argument of its case Open. Remove the others, or use an adapter.
        Source source,
        // error: Cases.only: Only<Long> has no case with these type arguments. Use those that one of its records has.
        Only<Long> only,
        // error: Cases.event: two cases of Event are named "Press". Rename one of the records.
        Event event) {
    sealed interface Shape {}

    enum Point implements Shape { ORIGIN }

    record Blob(Object outline) implements Shape {}

    sealed interface Source {}

    record Open<T>(T value) implements Source {}

    sealed interface Only<T> {}

    record Text(String text) implements Only<String> {}

    sealed interface Event {}

    interface Mouse {
        record Press() implements Event {}
    }

    interface Key {
        record Press() implements Event {}
    }
}

@ArrowRecord
record Renamed(
        // error: Renamed.loner: 'name' is for a case of a sealed interface, and Loner is not one. Remove it.
        Loner loner,
        // error: Renamed.twins: two cases of Twins are named "First". Rename one of the records.
        Twins twins) {
    // error: Loner: 'name' is for a case of a sealed interface, and Loner is not one. Remove it.
    @ArrowRecord(name = "alone") record Loner() {}

    sealed interface Twins {}

    record First() implements Twins {}

    @ArrowRecord(name = "First")
    record Second() implements Twins {}
}
