package dev.arrowsmith.processor.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The faults of one record. They are held back until it is clear that a later round cannot cure them. */
public final class Report {
    private record Fault(
            String text,
            Element element,
            @Nullable AnnotationMirror annotation,
            @Nullable AnnotationValue value) {}

    private final List<Fault> faults = new ArrayList<>();
    private final List<Fault> warnings = new ArrayList<>();
    private boolean awaitsType;
    private boolean awaitsLombok;

    /** Starts a report with no faults. */
    public Report() {}

    /** Adds a fault of a declaration. */
    public void add(Element element, String text) {
        add(element, null, null, text);
    }

    /** Adds a fault of one value in an annotation. */
    public void add(
            Element element, @Nullable AnnotationMirror annotation, @Nullable AnnotationValue value, String text) {
        faults.add(new Fault(text, element, annotation, value));
    }

    /** Adds what is likely a mistake, but does not keep a class from being generated. */
    public void warn(Element element, String text) {
        warnings.add(new Fault(text, element, null, null));
    }

    /** Notes that a fault is a missing type, which another processor may still generate. */
    public void awaitType() {
        awaitsType = true;
    }

    /** Returns whether a later round may cure a fault. */
    public boolean awaitsType() {
        return awaitsType;
    }

    /** Notes that a class has members which Lombok adds, and which the round that first sees it may not show. */
    public void awaitLombok() {
        awaitsLombok = true;
    }

    /** Returns whether the result of a first round cannot be trusted, even if it has no fault. */
    public boolean awaitsLombok() {
        return awaitsLombok;
    }

    /** Returns the number of faults. */
    public int size() {
        return faults.size();
    }

    /** Forgets all faults but the first {@code count}, and returns whether there were others. */
    public boolean dropAfter(int count) {
        boolean any = faults.size() > count;
        faults.subList(count, faults.size()).clear();
        return any;
    }

    /** Returns whether there is no fault. */
    public boolean isClean() {
        return faults.isEmpty();
    }

    /** Prints the faults as errors, and then the warnings. */
    public void printTo(Messager messager) {
        print(faults, Diagnostic.Kind.ERROR, messager);
        print(warnings, Diagnostic.Kind.WARNING, messager);
    }

    /** Those of one element share a message, since javac shows one per position. */
    private static void print(List<Fault> faults, Diagnostic.Kind kind, Messager messager) {
        Map<Element, List<Fault>> byElement =
                faults.stream().collect(Collectors.groupingBy(Fault::element, LinkedHashMap::new, Collectors.toList()));
        for (List<Fault> group : byElement.values()) {
            Fault first = group.getFirst();
            String text = group.stream().map(Fault::text).distinct().collect(Collectors.joining("\n"));
            messager.printMessage(kind, text, first.element(), first.annotation(), first.value());
        }
    }
}
