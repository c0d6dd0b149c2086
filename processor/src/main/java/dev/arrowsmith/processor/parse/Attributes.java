package dev.arrowsmith.processor.parse;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** The attributes written in one annotation. A type takes those that apply to it, and what is left is a fault. */
final class Attributes {
    static final String LIST_KIND = "LARGE_LIST";

    private final @Nullable AnnotationMirror annotation;
    private final Map<String, AnnotationValue> written;
    private final Set<Attribute> taken = new HashSet<>();
    private final Set<String> takenKinds = new HashSet<>();

    Attributes(@Nullable AnnotationMirror annotation) {
        this.annotation = annotation;
        this.written = annotation == null ? new HashMap<>() : Annotations.written(annotation);
    }

    static Attributes of(Element element, String annotationName) {
        return new Attributes(Annotations.find(element, annotationName).orElse(null));
    }

    /** Adds the attributes that describe a value in {@code other}, where this has none left to take. */
    void fillFrom(Attributes other) {
        for (Attribute attribute : Attribute.values()) {
            AnnotationValue value = other.value(attribute);
            boolean isKind = attribute == Attribute.KIND;
            if (value != null
                    && attribute.describesValue()
                    && (isKind ? kinds() : peek(attribute, Object.class)).isEmpty()) {
                written.put(attribute.identifier(), value);
                taken.remove(attribute);
                if (isKind) {
                    takenKinds.clear();
                }
            }
        }
    }

    /** Returns new attributes that have only one of these. */
    Attributes only(Attribute attribute) {
        Attributes result = new Attributes(annotation);
        result.written.clear();
        Optional.ofNullable(value(attribute)).ifPresent(value -> result.written.put(attribute.identifier(), value));
        return result;
    }

    /** Returns where an attribute stands in the annotation itself. */
    @Nullable
    AnnotationValue position(Attribute attribute) {
        return annotation == null ? null : Annotations.written(annotation).get(attribute.identifier());
    }

    @Nullable
    AnnotationMirror annotation() {
        return annotation;
    }

    private @Nullable AnnotationValue value(Attribute attribute) {
        return written.get(attribute.identifier());
    }

    Optional<Attribute> firstUnresolved() {
        return Stream.of(Attribute.values())
                .filter(attribute -> Optional.ofNullable(value(attribute))
                        .filter(Annotations::isUnresolved)
                        .isPresent())
                .findFirst();
    }

    boolean sameAs(Attributes other) {
        return Stream.of(Attribute.values())
                .allMatch(attribute -> peek(attribute, Object.class)
                        .toString()
                        .equals(other.peek(attribute, Object.class).toString()));
    }

    /** Returns the items of an attribute that has not been taken. Those of a wrong type are the compiler's to report. */
    <T> List<T> peek(Attribute attribute, Class<T> type) {
        AnnotationValue value = value(attribute);
        if (value == null || taken.contains(attribute)) {
            return List.of();
        }
        return Annotations.items(value).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    <T> List<T> takeAll(Attribute attribute, Class<T> type) {
        List<T> items = peek(attribute, type);
        taken.add(attribute);
        return items;
    }

    <T> Optional<T> take(Attribute attribute, Class<T> type) {
        return takeAll(attribute, type).stream().findFirst();
    }

    /** Returns the kinds that have not been taken. */
    List<String> kinds() {
        return peek(Attribute.KIND, String.class).stream()
                .filter(kind -> !takenKinds.contains(kind))
                .distinct()
                .toList();
    }

    List<String> valueKinds() {
        return kinds().stream().filter(kind -> !kind.equals(LIST_KIND)).toList();
    }

    boolean takeKind(String kind) {
        return kinds().contains(kind) && takenKinds.add(kind);
    }

    /** Returns the attributes, other than {@code kind}, that nothing has taken. */
    List<Attribute> leftOver() {
        return Stream.of(Attribute.values())
                .filter(attribute -> attribute != Attribute.KIND
                        && !peek(attribute, Object.class).isEmpty())
                .toList();
    }
}
