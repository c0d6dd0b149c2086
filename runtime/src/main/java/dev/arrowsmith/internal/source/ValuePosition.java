package dev.arrowsmith.internal.source;

import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.error.Limits;

/**
 * Where a value stands in a component's type.
 *
 * @param attributes those of the component
 * @param path the column, for errors
 * @param noun what to name a type after, if the value needs one
 * @param depth the value's level in the schema that the record exports
 * @param outermost whether the value is the whole component, which alone can have a shape or be a large list
 */
record ValuePosition(AnnotationText attributes, String path, String noun, int depth, boolean outermost) {
    ValuePosition {
        if (depth > Limits.DEPTH) {
            throw RecordSource.refusal(path, "its record would nest deeper than the limit of " + Limits.DEPTH);
        }
    }

    /** Returns the site of an element, some levels further in. */
    ValuePosition element(int levels) {
        return new ValuePosition(attributes, path + "[]", JavaNames.singular(noun), depth + levels, false);
    }

    /** Returns the site of a component of the record that stands here. */
    ValuePosition component(String name, AnnotationText own) {
        return new ValuePosition(own, Failures.join(path, name), name, depth + 1, true);
    }
}
