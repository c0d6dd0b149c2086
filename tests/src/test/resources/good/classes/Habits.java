package good.classes;

import dev.arrowsmith.*;
import java.time.*;
import java.util.*;
import org.jspecify.annotations.*;

/** Classes whose members invite the wrong choice. Each sample comes back changed if that is made. */
public final class Habits {
    private Habits() {}

    @ArrowRecord
    public static class Copying {
        private long id;
        private String name;

        public long getId() { return id; }
        public String getName() { return name; }
        public Copying setId(long value) { return of(value, name); }
        public Copying setName(String value) { return of(id, value); }

        static Copying of(long id, String name) {
            Copying copy = new Copying();
            copy.id = id;
            copy.name = name;
            return copy;
        }

        static List<Copying> samples() { return List.of(of(7, "Ann")); }
    }

    abstract static class Cloning<S extends Cloning<S>> implements Cloneable {
        private long id;
        private long version;

        public long getId() { return id; }
        public long getVersion() { return version; }

        public S setId(long value) {
            S copy = copy();
            ((Cloning<S>) copy).id = value;
            return copy;
        }

        public Cloning<S> setVersion(long value) {
            Cloning<S> copy = copy();
            copy.version = value;
            return copy;
        }

        @SuppressWarnings("unchecked")
        private S copy() {
            try {
                return (S) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    @ArrowRecord
    public static final class Cloned extends Cloning<Cloned> {
        private String note;

        public String getNote() { return note; }

        /** It returns the old value. */
        public Object setNote(String value) {
            String old = note;
            note = value;
            return old;
        }

        static List<Cloned> samples() {
            Cloned row = (Cloned) new Cloned().setId(7).setVersion(2);
            row.note = "n";
            return List.of(row);
        }
    }

    @ArrowRecord
    public static class Login {
        private String password;

        public Login() {}

        public Login(String password) { this.password = "hash of " + password; }

        public String getPassword() { return password; }
        public void setPassword(String password) { this.password = password; }

        static List<Login> samples() { return List.of(new Login("secret")); }
    }

    @ArrowRecord
    public static class NamedLogin {
        public final String name;
        public String password;

        public NamedLogin(String name) { this.name = name; }

        public NamedLogin(String name, String password) {
            this.name = name;
            this.password = "hash of " + password;
        }

        static List<NamedLogin> samples() { return List.of(new NamedLogin("ann", "secret")); }
    }

    @ArrowRecord
    public static class Switch {
        private boolean on;

        @ArrowColumn(name = "lit")
        public boolean getOn() { return !on; }
        public boolean isOn() { return on; }
        public void setOn(boolean on) { this.on = on; }

        static List<Switch> samples() {
            Switch row = new Switch();
            row.on = true;
            return List.of(row);
        }
    }

    /** What is said of an {@code Optional} is not said of its field. */
    @ArrowRecord
    public static class Wrapping {
        private String email;
        private Integer age;
        private List<String> tags;
        String cache;

        @ArrowColumn(name = "mail")
        public @NonNull Optional<@NonNull String> getEmail() { return Optional.ofNullable(email); }
        public OptionalInt getAge() { return age == null ? OptionalInt.empty() : OptionalInt.of(age); }
        public Optional<? extends List<String>> tags() { return Optional.ofNullable(tags); }
        @ArrowIgnore public Optional<String> getCache() { return Optional.ofNullable(cache); }
        public void setEmail(String email) { this.email = email; }
        public void setAge(Integer age) { this.age = age; }
        public void setTags(List<String> tags) { this.tags = tags; }

        static List<Wrapping> samples() {
            Wrapping row = new Wrapping();
            row.email = "e";
            row.age = 3;
            row.tags = List.of("t");
            return List.of(row, new Wrapping());
        }
    }

    @NullMarked
    @ArrowRecord(unit = ArrowUnit.MICROS, naming = ArrowRecord.Naming.SNAKE_CASE)
    public record Zoned(OffsetDateTime sentAt, @Nullable ZonedDateTime dueAt) {
        static List<Zoned> samples() {
            return List.of(new Zoned(OffsetDateTime.parse("2025-01-01T00:30+09:00"), null));
        }
    }
}
