package dev.arrowsmith.parquet.internal.write;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.FieldText;
import dev.arrowsmith.parquet.internal.schema.ArrowSchemaKey;
import dev.arrowsmith.parquet.internal.schema.SparkFile;
import dev.arrowsmith.parquet.internal.schema.StoredSchema;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.SchemaElement;
import dev.hardwood.schema.FileSchema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the batches of one schema are stored. Hardwood finds a group by its dotted path, and real names have dots and
 * twins, so it sees a schema whose names are numbers. The real ones go into the footer.
 */
public final class FilePlan {
    /**
     * A column at any level.
     *
     * @param key the path by which Hardwood knows it
     * @param form how its values are stored, unless it has children
     */
    record Part(
            Field field,
            String key,
            List<Part> children,
            @Nullable PhysicalForm form) {}

    /** The positions in a batch of the columns that are stored. */
    final int[] positions;

    final List<Part> columns = new ArrayList<>();
    final FileSchema numbered;
    final List<SchemaElement> named = new ArrayList<>();
    final List<FieldPath> leafPaths = new ArrayList<>();
    final Map<String, String> metadata;

    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final Map<Integer, Integer> ids = new HashMap<>();
    private final Deque<String> path = new ArrayDeque<>();

    /** Plans for all columns but those at some positions, and refuses a type that cannot be stored. */
    public FilePlan(Field batch, Set<Integer> leftOut, boolean forSpark) {
        if (!batch.format().equals("+s")) {
            throw Failures.at(Code.TYPE, "", "found " + FieldText.brief(batch) + ", but Parquet holds record batches");
        }
        positions = IntStream.range(0, batch.fields().size())
                .filter(i -> !leftOut.contains(i))
                .toArray();
        if (positions.length == 0) {
            throw Failures.at(Code.TYPE, "", "it has no column to store, but a Parquet file needs one");
        }
        Field stored = StorableTypes.of(
                batch.withChildren(
                        Arrays.stream(positions).mapToObj(batch.fields()::get).toList()),
                forSpark);
        add("schema", "", number -> SchemaElement.root(number, positions.length));
        stored.fields().forEach(column -> columns.add(part(column, column.name(), "")));
        numbered = FileSchema.fromSchemaElements(elements);
        // Hardwood adds the annotations that older readers need.
        for (SchemaElement element : numbered.toSchemaElements()) {
            named.add(renamed(element, names.get(named.size()), ids.get(named.size())));
        }
        metadata = new LinkedHashMap<>(stored.metadata());
        metadata.put(ArrowSchemaKey.KEY, ArrowSchemaKey.encode(stored));
        if (forSpark && holds(stored, Family.DURATION)) {
            metadata.put(SparkFile.SCHEMA_KEY, SparkSchema.json(stored));
        }
    }

    public int leafCount() {
        return leafPaths.size();
    }

    /** Returns whether a field or any below it is of a family. */
    private static boolean holds(Field field, Family family) {
        Field values = field.decoded(field.name());
        return values.type().family() == family || values.fields().stream().anyMatch(child -> holds(child, family));
    }

    private Part part(Field field, String name, String parentKey) {
        RepetitionType repetition = field.nullable() ? RepetitionType.OPTIONAL : RepetitionType.REQUIRED;
        String id = field.metadata().getOrDefault(StoredSchema.FIELD_ID, "");
        if (id.matches("\\d{1,9}")) {
            ids.put(elements.size(), Integer.valueOf(id));
        }
        path.addLast(name);
        Part part;
        if (field.fields().isEmpty()) {
            PhysicalForm form = PhysicalForm.of(field);
            leafPaths.add(new FieldPath(List.copyOf(path)));
            String key = add(
                    name,
                    parentKey,
                    number -> new SchemaElement(
                            number,
                            form.type(),
                            form.length(),
                            repetition,
                            null,
                            null,
                            null,
                            null,
                            null,
                            form.annotation()));
            part = new Part(field, key, List.of(), form);
        } else if (field.type().isList()) {
            LogicalType annotation = field.type().family() == Family.MAP ? LogicalType.map() : LogicalType.list();
            String key = add(name, parentKey, number -> SchemaElement.group(number, repetition, 1, annotation));
            part = new Part(field, key, List.of(element(field, key)), null);
        } else {
            String key = add(
                    name,
                    parentKey,
                    number -> SchemaElement.group(
                            number, repetition, field.fields().size()));
            part = new Part(
                    field,
                    key,
                    field.fields().stream()
                            .map(member -> part(member, member.name(), key))
                            .toList(),
                    null);
        }
        path.removeLast();
        return part;
    }

    /** The names of the repeated group and of what it holds are the format's. */
    private Part element(Field list, String listKey) {
        Field element = list.fields().getFirst();
        boolean map = list.type().family() == Family.MAP;
        path.addLast(map ? "key_value" : "list");
        String key = add(
                path.getLast(), listKey, number -> SchemaElement.group(number, RepetitionType.REPEATED, map ? 2 : 1));
        Part part = map
                ? new Part(
                        element,
                        key,
                        List.of(
                                part(element.fields().getFirst(), "key", key),
                                part(element.fields().getLast(), "value", key)),
                        null)
                : part(element, "element", key);
        path.removeLast();
        return part;
    }

    /** Adds an element under its number, and returns its key. */
    private String add(String name, String parentKey, Function<String, SchemaElement> element) {
        String number = Integer.toString(elements.size());
        elements.add(element.apply(number));
        names.add(name);
        return parentKey.isEmpty() ? number : parentKey + "." + number;
    }

    private static SchemaElement renamed(SchemaElement element, String name, @Nullable Integer id) {
        return new SchemaElement(
                name,
                element.type(),
                element.typeLength(),
                element.repetitionType(),
                element.numChildren(),
                element.convertedType(),
                element.scale(),
                element.precision(),
                id,
                element.logicalType());
    }
}
