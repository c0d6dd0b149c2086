package dev.arrowsmith.internal.source;

import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import java.util.ArrayList;
import java.util.List;

/** The attributes of one annotation, which the levels of a component's type add to. */
final class AnnotationText {
    /** Each entry takes a few bytes of one generated method. */
    private static final int MAX_METADATA = 1000;

    private final SourceFile file;
    private final List<String> written = new ArrayList<>();
    private final List<String> kinds = new ArrayList<>();

    /** Whether the column exports with other storage than it was read from, which no extension type survives. */
    boolean storageDiffers;

    AnnotationText(SourceFile file) {
        this.file = file;
    }

    void add(String attribute, Object value) {
        written.add(attribute + " = " + value);
    }

    void name(String name, String path) {
        if (!JavaText.fitsConstant(name)) {
            throw RecordSource.refusal(
                    Failures.quote(path), "its name is longer than a string in a class file. Rename the column");
        }
        written.addFirst("name = " + JavaText.quote(name));
    }

    void kind(ArrowKind kind) {
        kinds.add(file.use(ArrowKind.class) + "." + kind);
    }

    /** Adds the entries that an annotation can hold as they are. */
    void metadata(Field field) {
        List<String> entries = new ArrayList<>();
        field.metadata().forEach((key, value) -> {
            String entry = key + "=" + value;
            boolean isText = entry.indexOf('\uFFFD') < 0;
            boolean stale = storageDiffers && key.startsWith("ARROW:extension:");
            if (isText
                    && !stale
                    && !key.contains("=")
                    && JavaText.fitsConstant(entry)
                    && entries.size() < MAX_METADATA) {
                entries.add(JavaText.quote(entry));
            }
        });
        if (!entries.isEmpty()) {
            add("metadata", JavaText.array(entries));
        }
    }

    boolean isEmpty() {
        return written.isEmpty() && kinds.isEmpty();
    }

    /** Returns the annotation, with no parentheses if it has no attributes. */
    String as(Class<?> annotation) {
        List<String> all = new ArrayList<>(written);
        if (!kinds.isEmpty()) {
            all.add(!all.isEmpty() && all.getFirst().startsWith("name") ? 1 : 0, "kind = " + JavaText.array(kinds));
        }
        return "@" + file.use(annotation) + (all.isEmpty() ? "" : "(" + String.join(", ", all) + ")");
    }
}
