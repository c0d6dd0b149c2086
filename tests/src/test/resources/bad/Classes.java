package bad;

import dev.arrowsmith.*;
import java.util.*;

class Classes {
    @ArrowRecord
    static class Fields {
        // error: Fields.secret: generated code cannot read this field. Add 'String getSecret()', or mark the field @ArrowIgnore.
        private String secret;
        // error: Fields.count: generated code cannot read this field, since getCount() is not accessible or not of its type. Add 'Integer count()', or mark the field @ArrowIgnore.
        private Integer count;
        // error: Fields.readOnly: import cannot restore this field. Add 'void setReadOnly(long value)' or a constructor that takes it, mark it @ArrowIgnore, or give Fields @ArrowRecord(exportOnly = true).
        private long readOnly;
        // error: Fields.items: import cannot restore this final field. Give the constructor a parameter named items, mark it @ArrowIgnore, or give Fields @ArrowRecord(exportOnly = true).
        final String[] items = {};
        // error: Fields.id: import cannot restore this field, since setId is not accessible. Make that public, mark the field @ArrowIgnore, or give Fields @ArrowRecord(exportOnly = true).
        private long id;
        // error: Fields.note: generated code cannot read this field, since getNote() is not accessible or not of its type. Add 'String note()', or mark the field @ArrowIgnore.
        private String note;
        // error: Fields.fName: generated code cannot read this field. Add 'String getFName()', or mark the field @ArrowIgnore.
        private String fName;
        // error: Fields.bug: generated code cannot read this field. Add 'boolean getBug()', or mark the field @ArrowIgnore.
        private boolean bug;
        boolean isBug;
        // error: Fields.checked: Fields.getChecked throws the checked exception Exception. Catch it there, and throw an unchecked one.
        int checked;
        // error: Fields.skipped: @ArrowColumn is on a field that is transient or has @ArrowIgnore. Remove one of the two.
        @ArrowColumn transient int skipped;
        // error: @ArrowColumn is for a record's components and a class's instance fields, and shared is neither. Move it to one.
        @ArrowColumn static int shared;

        int getCount() { return count; }
        long getReadOnly() { return readOnly; }
        long getId() { return id; }
        private void setId(long id) { this.id = id; }
        CharSequence getNote() { return note; }
        String getName() { return fName + " Doe"; }
        Fields setItems(String[] items) { return new Fields(); }
        boolean isBug() { return isBug; }
        int getChecked() throws Exception { return checked; }

        // error: Fields.getTotal: @ArrowColumn is on a method that is no field's getter, and only fields are columns. Move it to a field.
        @ArrowColumn int getTotal() { return 0; }
    }

    static class Base {
        int id;
        Object inherited;
    }

    // error: Child.inherited: Object has no Arrow mapping. Use a supported type, or convert it with @ArrowColumn(adapter = ...).
    @ArrowRecord static class Child extends Base {
        // error: Child.id: this field hides one of Base, and an accessor could belong to either. Rename or remove one.
        long id;
    }

    // error: Positional: Positional has no accessible constructor whose parameters all have the name and type of a field. Add one, which may take nothing, or give Positional @ArrowRecord(exportOnly = true).
    @ArrowRecord static class Positional {
        final int low;

        Positional(int value) { low = value; }
    }

    // error: Failing: the constructor of Failing throws the checked exception Exception. Catch it there, and throw an unchecked one.
    @ArrowRecord static class Failing { Failing() throws Exception {} }

    // error: Partial: Partial is abstract, so import cannot create one. List its subclasses in @ArrowSubtypes, or make it sealed.
    @ArrowRecord abstract static class Partial {}

    // error: Payment: Payment is sealed but not abstract, so a subclass would lose its own fields. Make it abstract, or list its subclasses in @ArrowSubtypes.
    @ArrowRecord static sealed class Payment {}

    static final class Card extends Payment { String number; }

    // error: Refund: Refund permits Credit, which is neither a record nor a final class with @ArrowRecord. Make it one, list the cases in @ArrowSubtypes, or use an adapter.
    @ArrowRecord abstract static sealed class Refund {}

    static final class Credit extends Refund {}

    // error: Inner: Inner is an inner class, so import cannot create one. Make it static.
    @ArrowRecord class Inner {}

    // error: Stamped: Stamped extends Date, whose state is hidden in the JDK. Convert it with an adapter.
    @ArrowRecord static class Stamped extends Date {}

    // error: @ArrowRecord is for records and classes, and Colour is neither. Remove the annotation.
    @ArrowRecord enum Colour { RED }

    @ArrowRecord
    static class Order {
        // error: Order.lines.order: Order contains itself, and an Arrow schema cannot. Mark the field that leads back @ArrowIgnore, or refer to it by an id.
        List<Line> lines;
    }

    @ArrowRecord
    static class Line {
        // error: Line.order.lines: Line contains itself, and an Arrow schema cannot. Mark the field that leads back @ArrowIgnore, or refer to it by an id.
        Order order;
    }

    static class Plain { int x; int y; }

    static class Single { long value; }

    static class Closed { private int x; private int y; }

    @ArrowRecord
    record Fixes(
            // error: Fixes.plain: Plain is a class with no annotation. Add @ArrowRecord to it, or list it in this package's @ArrowMappings(types = ...).
            Plain plain,
            // error: Fixes.single: Single is a class with no annotation. Add @ArrowValue or @ArrowRecord to it, or list it in this package's @ArrowMappings(types = ...).
            Single single,
            // error: Fixes.closed: Closed has no Arrow mapping. Use a supported type, or convert it with @ArrowColumn(adapter = ...).
            Closed closed,
            // error: Fixes.offset: ZoneOffset has no Arrow mapping. Declare it as ZoneId, or convert it with @ArrowColumn(adapter = ...).
            java.time.ZoneOffset offset,
            // error: Fixes.unsorted: import cannot sort a TreeSet<Point>, since Point is not Comparable. Declare a Set or Map, which keeps its order.
            TreeSet<Point> unsorted) {}

    // error: Pair: Pair has 2 fields, and an @ArrowValue has one. Use @ArrowRecord, or @ArrowIgnore on the others.
    @ArrowValue record Pair(int a, int b) {}

    // error: Maybe.value: an empty Maybe would be stored as a null one. Let it always have a value, and make the component that holds it nullable.
    @ArrowValue record Maybe(Optional<String> value) {}

    // error: Named.value: 'name' has no effect inside the @ArrowValue Named. Move it to the component that holds one.
    @ArrowValue record Named(@ArrowColumn(name = "id") long value) {}

    record Point(int x, int y) {}

    record Flat(
            int x,
            // error: Flat.twice: the column name "x" is also used by 'x'. Change 'name' or 'aliases' on one of them.
            @ArrowColumn(flatten = true) Point twice,
            // error: Flat.list: List<Point> is not stored as a record's or class's columns, so it cannot be flattened. Remove 'flatten'.
            @ArrowColumn(flatten = true) List<Point> list,
            // error: Flat.absent: 'optional' does not apply to a flattened Point. It is for a single column; remove it.
            @ArrowColumn(flatten = true, name = "a_", optional = true) Point absent) {}

    record Four(long a, long b, long c, long d) {}

    record Twice<T>(@ArrowColumn(flatten = true, name = "l") T left, @ArrowColumn(flatten = true, name = "r") T right) {}

    // error: Wide: Wide has more columns than the 254 parameters of a Java method, where a long or double counts twice. Move some into a nested type that is not flattened.
    record Wide(
            @ArrowColumn(flatten = true, name = "l") Twice<Twice<Twice<Twice<Four>>>> left,
            @ArrowColumn(flatten = true, name = "r") Twice<Twice<Twice<Twice<Four>>>> right) {}

    interface First {
        static String toArrow(Thread thread) { return ""; }
    }

    interface Second {
        static long toArrow(Thread thread) { return 0; }
    }

    interface Secret {
        private static String toArrow(Object[] values) { return ""; }

        static Object[] fromArrow(String text) { return null; }
    }

    // error: Defaults: bad.Classes.Plain has no static toArrow method with one parameter. Add one, or remove it from 'adapters'.
    @ArrowRecord(adapters = {First.class, Second.class, Plain.class, Secret.class})
    record Defaults(
            // error: Defaults.thread: the adapters First and Second both take Thread. Remove one, or choose with @ArrowColumn(adapter = ...).
            Thread thread,
            // error: Defaults.values: generated code in bad cannot reach Secret.toArrow. Make it public, or not private if it is in that package.
            Object[] values) {}

    interface Growing {
        static <T> Deque<Deque<T>> toArrow(Deque<T> values) { return null; }

        static <T> Deque<T> fromArrow(Deque<Deque<T>> values) { return null; }
    }

    // error: Endless.values: the schema nests more than 64 levels deep. Flatten it, or use an adapter.
    record Endless(@ArrowColumn(adapter = Growing.class) Deque<String> values) {}
}
