package dev.arrowsmith.processor.parse;

import dev.arrowsmith.processor.model.Shape.Argument;
import dev.arrowsmith.processor.model.Shape.Member;
import dev.arrowsmith.processor.model.Shape.Subclasses;
import java.util.List;
import javax.lang.model.element.ElementKind;
import org.jspecify.annotations.Nullable;

/** The components of a record or class, and the members that read and restore them. */
sealed interface Anatomy permits RecordAnatomy, ClassAnatomy {
    static Anatomy of(TypeUse type, TypePosition site) {
        return type.element().getKind() == ElementKind.RECORD
                ? new RecordAnatomy(type, site.home())
                : ClassAnatomy.of(type, site);
    }

    /** Returns the components in the order of their columns, with the ignored ones. */
    List<Component> components();

    /** Returns what the constructor takes. */
    List<Argument> arguments();

    /** Returns what export does with an instance of a subclass. */
    Subclasses subclasses();

    /** Returns what reads a component, or refuses it. */
    Member reader(Component component, TypePosition site);

    /** Returns what restores a component, or null if the constructor does, or refuses it. */
    @Nullable
    Member writer(Component component, TypePosition site);
}
