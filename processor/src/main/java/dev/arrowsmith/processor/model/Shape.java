package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How Java code takes a record or class apart and puts it together.
 *
 * @param isRecord whether the constructor is a record's canonical one
 * @param properties the components or fields that are stored, in the order of their columns
 * @param arguments what the constructor takes
 */
public record Shape(boolean isRecord, List<Property> properties, List<Argument> arguments) {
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
     * @param isField whether it is the field itself
     * @param cast the type of a setter's parameter, if only a cast to that rules out its overloads
     */
    public record Member(
            String name, boolean isField, @Nullable TypeName cast) {
        /** Creates a member that needs no cast. */
        public Member(String name, boolean isField) {
            this(name, isField, null);
        }

        /** Returns this setter with a cast. */
        public Member castingTo(TypeName type) {
            return new Member(name, isField, type);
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
