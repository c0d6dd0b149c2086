package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How Java code takes a record or class apart and puts it together.
 *
 * @param factory the static method that makes it, if no constructor does
 * @param subclasses what export does with an instance of a subclass
 * @param properties the components or fields that are stored, in the order of their columns
 * @param arguments what the constructor takes
 */
public record Shape(
        @Nullable String factory, Subclasses subclasses, List<Property> properties, List<Argument> arguments) {
    /** What export does with the fields that a subclass adds. */
    public enum Subclasses {
        /** The type is final. */
        NONE,
        REFUSED,
        /** The type is a case, and refuses even a subclass that adds none. */
        UNLISTED,
        IGNORED
    }

    /**
     * A component or field that is stored.
     *
     * @param name what Java calls it
     * @param type its Java type
     * @param reader its getter, or the field
     * @param writer its setter or the field, unless the constructor takes it
     * @param flattened its mapping, if the columns of the struct in that stand for it
     */
    public record Property(
            String name,
            TypeName type,
            Member reader,
            @Nullable Member writer,
            @Nullable Mapping flattened) {
        /** Returns the number of its columns. */
        public int width() {
            return flattened == null
                    ? 1
                    : ((Struct) flattened.unadapted()).columns().size();
        }
    }

    /**
     * A field, or a method that reads or writes one.
     *
     * @param name what Java calls it
     * @param form how it is used
     * @param cast the type of a setter's parameter, if only a cast to that rules out its overloads
     */
    public record Member(String name, Form form, @Nullable TypeName cast) {
        /** How a member is used. */
        public enum Form {
            FIELD,
            /** A getter that returns the value, or a setter that changes its instance. */
            METHOD,
            /** A getter that returns an {@code Optional}, or one of its kin, which is empty for null. */
            OPTIONAL_GETTER,
            /** A setter that returns its own type: the instance, or a changed copy. */
            RETURNS_OWN_TYPE,
            /** The same, but declared to return a supertype. */
            RETURNS_SUPERTYPE,
            /** No setter: the collection or map that the reader gives is filled. */
            FILLED
        }

        /** Creates a member that needs no cast. */
        public Member(String name, Form form) {
            this(name, form, null);
        }

        /** Returns whether it is the field itself. */
        public boolean isField() {
            return form == Form.FIELD;
        }

        /** Returns this setter with a cast. */
        public Member castingTo(TypeName type) {
            return new Member(name, form, type);
        }
    }

    /**
     * A parameter of the constructor.
     *
     * @param name the property that it takes. Any other name is that of an ignored field, which gets zero or null
     * @param type its type
     * @param needsCast whether only a cast to that type rules out the other constructors
     */
    public record Argument(String name, TypeName type, boolean needsCast) {}
}
