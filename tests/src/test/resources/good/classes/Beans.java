package good.classes;

import dev.arrowsmith.*;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.*;
import org.jspecify.annotations.*;

/** The ways in which classes are written. Each has a sample whose fields all differ from their defaults. */
public final class Beans {
    private Beans() {}

    @ArrowRecord
    public static class Spellings {
        private static int instances;
        private int xAxis;
        private int yAxis;
        private String URL;
        private boolean isActive;
        private boolean bug;
        private boolean isBug;
        private long fluent;
        public int wait;
        private transient Thread worker;
        @ArrowIgnore private Object cache = "set by the constructor";

        public int getXAxis() { return xAxis; }
        public void setXAxis(int value) { xAxis = value; }
        public int getyAxis() { return yAxis; }
        public void setyAxis(int value) { yAxis = value; }
        public String getURL() { return URL; }
        public Spellings setURL(String value) { URL = value; return this; }
        public boolean isActive() { return isActive; }
        public void setActive(boolean value) { isActive = value; }
        public boolean getBug() { return bug; }
        public void setBug(boolean value) { bug = value; }
        public boolean isBug() { return isBug; }
        public void setIsBug(boolean value) { isBug = value; }
        public long fluent() { return fluent; }
        public void setFluent(long value) { fluent = value; }
        public int getDerived() { return xAxis + yAxis; }

        static List<Spellings> samples() {
            Spellings first = new Spellings().setURL("a");
            first.xAxis = 1;
            first.yAxis = 2;
            first.isActive = true;
            first.bug = true;
            first.fluent = 3;
            first.wait = 4;
            Spellings second = new Spellings();
            second.isBug = true;
            return List.of(first, second);
        }
    }

    static class Hiding {
        private transient String name = "hidden";

        public String getName() { return name; }
        public void setName(String name) { this.name = name; }
    }

    /** Each method that its names suggest, and that the compiler would pick, is the wrong one. */
    @ArrowRecord
    public static class Misleading extends Hiding {
        String name = "own";
        boolean active;
        boolean isActive;
        private long cents;

        public boolean isActive() { return active; }
        public void setActive(boolean value) { isActive = value; }
        public long getCents() { return cents; }
        public void setCents(Long cents) { this.cents = cents; }
        public void setCents(double euros) { this.cents = (long) (100 * euros); }

        static List<Misleading> samples() {
            Misleading row = new Misleading();
            row.name = "changed";
            row.active = true;
            row.cents = 250;
            return List.of(row);
        }
    }

    abstract static class Base<K, T> {
        @ArrowColumn(name = "key") private K id;
        private List<T> history;

        public K getId() { return id; }
        public void setId(K id) { this.id = id; }
        public List<T> getHistory() { return history; }
        public void setHistory(List<T> history) { this.history = history; }
    }

    abstract static class Named<T> extends Base<String, T> {}

    public static class Derived extends Named<Long> {
        private BigDecimal amount;

        @ArrowColumn(scale = 2)
        public BigDecimal getAmount() { return amount; }
        public void setAmount(BigDecimal amount) { this.amount = amount; }

        static List<Derived> samples() {
            Derived row = new Derived();
            row.setId("k");
            row.setHistory(List.of(1L, 2L));
            row.setAmount(new BigDecimal("1.50"));
            return List.of(row);
        }
    }

    @NullMarked
    @ArrowRecord
    public static final class Constructed {
        private final int first;
        private final int second;
        private final List<String> tags;
        private @Nullable String note;

        public Constructed() { this(0, 0, List.of()); }

        public Constructed(int second, int first, Collection<String> tags) {
            this.first = first;
            this.second = second;
            this.tags = List.copyOf(tags);
        }

        public int getFirst() { return first; }
        public int getSecond() { return second; }
        public List<String> getTags() { return tags; }
        public @Nullable String getNote() { return note; }
        public void setNote(@Nullable String note) { this.note = note; }

        static List<Constructed> samples() {
            Constructed row = new Constructed(2, 1, List.of("a"));
            row.note = "n";
            return List.of(row);
        }
    }

    @ArrowRecord
    public static final class Overloaded {
        public final List<String> tags;

        public Overloaded(Collection<String> tags) { this.tags = List.copyOf(tags); }

        /** The compiler would prefer this one, whose name matches no field. */
        public Overloaded(List<String> reversed) { this.tags = List.copyOf(reversed.reversed()); }

        static List<Overloaded> samples() { return List.of(new Overloaded(List.of("a", "b"))); }
    }

    @ArrowRecord
    public record Ignoring(@ArrowIgnore short count, int kept, @ArrowIgnore Thread worker, @ArrowIgnore boolean flag) {
        public Ignoring(short count, int kept, String worker, boolean flag) { this(count, -kept, (Thread) null, flag); }

        static List<Ignoring> samples() { return List.of(new Ignoring((short) 0, 7, (Thread) null, false)); }
    }

    @ArrowValue public record CustomerId(long value) {}

    @ArrowValue public record Price(@ArrowColumn(scale = 2) BigDecimal amount) {}

    @ArrowValue public record Id<T>(T value) {}

    @ArrowValue
    public static final class Sku {
        public String code;

        static Sku of(String code) {
            Sku sku = new Sku();
            sku.code = code;
            return sku;
        }
    }

    @NullMarked
    public record Values(
            CustomerId customer,
            @Nullable CustomerId referrer,
            Price price,
            @ArrowColumn(scale = 4) Price rate,
            @ArrowColumn(dictionary = true) Sku sku,
            Id<Id<UUID>> nested,
            Map<Price, List<CustomerId>> buyers) {
        static List<Values> samples() {
            Price price = new Price(new BigDecimal("1.50"));
            return List.of(new Values(new CustomerId(1), null, price, new Price(new BigDecimal("0.0001")), Sku.of("s"),
                    new Id<>(new Id<>(new UUID(1, 2))), Map.of(price, List.of(new CustomerId(2)))));
        }
    }

    public record Point(double x, @ArrowColumn(aliases = "north") double y) {}

    @NullMarked
    public record Place(String town, @ArrowColumn(flatten = true, name = "at_") Point at) {}

    @NullMarked
    @ArrowRecord(naming = ArrowRecord.Naming.SNAKE_CASE)
    public record Flat(
            int fromTown,
            @ArrowColumn(flatten = true) Place from,
            @ArrowColumn(flatten = true, name = "to_") Place to,
            @ArrowColumn(flatten = true) Derived derived,
            List<Place> stops) {
        static List<Flat> samples() {
            Place place = new Place("a", new Point(1, 2));
            return List.of(new Flat(5, place, new Place("b", new Point(3, 4)), Derived.samples().getFirst(), List.of(place)));
        }
    }

    public abstract static sealed class Event permits Opened, Closed {
        public Instant at;
    }

    @ArrowRecord public static final class Opened extends Event { public String by; }

    @ArrowRecord(name = "shut") public static final class Closed extends Event {}

    @ArrowRecord
    public record Log(List<Event> events) {
        static List<Log> samples() {
            Opened opened = new Opened();
            opened.by = "b";
            opened.at = Instant.EPOCH;
            return List.of(new Log(List.of(opened, new Closed())));
        }
    }

    @ArrowTable
    public record Columns(int[] kept, @ArrowIgnore String source, List<CustomerId> customers) {}
}
