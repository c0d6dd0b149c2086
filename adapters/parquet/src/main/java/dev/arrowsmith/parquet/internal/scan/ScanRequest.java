package dev.arrowsmith.parquet.internal.scan;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.parquet.internal.filter.Condition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What to read.
 *
 * @param selection the names of the columns, or null for all
 * @param condition what each row must pass, or null
 */
public record ScanRequest(
        List<ListedFile> files,
        @Nullable List<String> selection,
        @Nullable Condition condition) {
    /** Some of a file's columns, and their positions in it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Chosen(Field schema, int[] positions) {
        Chosen only(int[] kept) {
            return new Chosen(
                    schema.withChildren(
                            Arrays.stream(kept).mapToObj(schema.fields()::get).toList()),
                    Arrays.stream(kept).map(i -> positions[i]).toArray());
        }
    }

    /** Returns those selected columns that a file has, each under the name that it was selected by. */
    Chosen chosenOf(OpenFile file, Function<FileColumn, Field> type) {
        int[] found =
                selection == null ? IntStream.range(0, file.columns().size()).toArray() : file.find(selection);
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            if (found[i] != Names.MISSING) {
                Field field = type.apply(file.columns().get(found[i]));
                fields.add(selection == null ? field : field.named(selection.get(i)));
            }
        }
        return new Chosen(
                Field.of("+s", fields).withMetadata(file.metadata()),
                Arrays.stream(found)
                        .filter(position -> position != Names.MISSING)
                        .toArray());
    }

    /** Returns the names that the filter uses. */
    List<String> tested() {
        return condition == null ? List.of() : condition.columns().distinct().toList();
    }

    /** Puts the columns of several files in the order of the selection. */
    Field ordered(Field union) {
        List<String> order = selection;
        return order == null
                ? union
                : union.withChildren(union.fields().stream()
                        .sorted(Comparator.comparingInt(field -> order.indexOf(field.name())))
                        .toList());
    }

    /** Some files may lack a column. One that all of them lack is a mistake. */
    void requireKnownNames(OpenFile first) {
        Set<String> unknown = new LinkedHashSet<>(tested());
        unknown.addAll(requireNonNullElse(selection, List.of()));
        forgetThoseOf(first, unknown);
        for (int i = files.size() - 1; i > 0 && !unknown.isEmpty(); i--) {
            try (OpenFile file = OpenFile.open(files.get(i))) {
                forgetThoseOf(file, unknown);
            }
        }
        if (!unknown.isEmpty()) {
            throw first.bytes().blame(first.names().missing(unknown.iterator().next(), ""));
        }
    }

    private static void forgetThoseOf(OpenFile file, Set<String> unknown) {
        if (!unknown.isEmpty()) {
            Names names = file.names();
            unknown.removeIf(name -> !names.matches(name).isEmpty());
        }
    }
}
