package bad;

import dev.arrowsmith.*;
import java.math.BigDecimal;
import java.util.*;

@ArrowRecord
record Types(
        // error: Types.anything: Object has no Arrow mapping. Use a supported type, or convert it with @ArrowColumn(adapter = ...).
        Object anything,
        // error: Types.concrete: LinkedList<String> has no Arrow mapping. Declare it as List, or convert it with @ArrowColumn(adapter = ...).
        LinkedList<String> concrete,
        // error: Types.legacy: Calendar has no Arrow mapping. Declare it as ZonedDateTime, or convert it with @ArrowColumn(adapter = ...).
        Calendar legacy,
        // error: Types.raw: Box is a raw type. Give it concrete type arguments.
        Box raw,
        // error: Types.numbers: the wildcard ? extends Number leaves open what import should create. Use a concrete type.
        List<? extends Number> numbers,
        // error: Types.boxed: the wildcard ? leaves open what import should create. Use a concrete type.
        Box<?> boxed,
        // error: Types.hidden: generated code in bad cannot reach bad.Types.Hidden. Make it public, or not private if it is in that package.
        Hidden hidden,
        // error: Types.nothing: the enum Nothing has no constants, so it has no value to store. Add one, or use Void.
        Nothing nothing,
        // error: Types.twice: Optional<OptionalInt> has two ways to be empty, and Arrow has one null. Use a single Optional.
        Optional<OptionalInt> twice,
        // error: Types.optionalKeys: a map's key cannot be Optional<String>, since Arrow has no null keys. Use a type that always has a value.
        // error: Types.optionalKeys: Thread has no Arrow mapping. Use a supported type, or convert it with @ArrowColumn(adapter = ...).
        Map<Optional<String>, Thread> optionalKeys,
        // error: Types.decimalKeys: BigDecimal needs 'scale', and on a map that applies to the value. Wrap the key in an @ArrowValue record, and annotate its component.
        Map<BigDecimal, String> decimalKeys,
        // error: Types.table: Table is an @ArrowTable, which cannot be part of a row. Use a List of a record for its rows.
        Table table,
        // error: Types.column: a StringColumn is a whole column, for a component of an @ArrowTable. Use String in a row.
        StringColumn column,
        // error: Types.legs.price: a BigDecimal needs the number of digits after its point. Add @ArrowColumn(scale = ...).
        // error: Types.legs.quantity: 'dictionary' does not apply to int. It is for String and enums; remove it.
        List<Leg> legs) {
    record Box<T>(T value) {}

    private record Hidden(int value) {}

    enum Nothing {}

    @ArrowTable
    record Table(
            long[] time,
            // error: Table.empty: with a shape of 0, a float[] cannot tell how many rows it holds. Use an array of arrays.
            @ArrowColumn(shape = 0) float[] empty,
            // error: Table.venues: Set<String> is not a whole column. In an @ArrowTable, use an array, a List or a StringColumn.
            Set<String> venues) {}

    // error: Leg.price: a BigDecimal needs the number of digits after its point. Add @ArrowColumn(scale = ...).
    // error: Leg.quantity: 'dictionary' does not apply to int. It is for String and enums; remove it.
    record Leg(BigDecimal price, @ArrowColumn(dictionary = true) int quantity) {}
}
