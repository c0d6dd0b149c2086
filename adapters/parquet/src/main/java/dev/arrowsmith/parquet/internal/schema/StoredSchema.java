package dev.arrowsmith.parquet.internal.schema;

import static java.util.Objects.requireNonNullElse;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Metadata;
import dev.arrowsmith.parquet.internal.format.FileBytes;
import dev.arrowsmith.parquet.internal.format.Footer;
import dev.hardwood.internal.schema.LeafAnnotation;
import dev.hardwood.metadata.FieldPath;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.SchemaElement;
import dev.hardwood.schema.ColumnSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a footer's schema as Arrow columns, by the format's rules for lists and maps of every age. */
public final class StoredSchema {
    public static final String FIELD_ID = "PARQUET:field_id";

    /** Marks timestamps with no zone that are in UTC, so that an import takes them either way. */
    public static final String ZONE_KEY = "arrowsmith.zone";

    private final Footer footer;
    private final SparkFile spark;
    private int leaves;

    /** Where a field stands: its parent's path and definition level, and the nearest list above it. */
    private record Above(String path, int definition, StoredColumn.Slots slots) {
        Above repeated() {
            return new Above(path, definition + 1, new StoredColumn.Slots(definition + 1, slots.repetition() + 1));
        }
    }

    private StoredSchema(Footer footer) {
        this.footer = footer;
        this.spark = SparkFile.of(footer);
    }

    /** Returns a struct of the file's columns, which has the file's metadata. */
    public static StoredColumn of(FileBytes file, Footer footer) {
        SchemaNodes.Node root = SchemaNodes.root(file, footer.contents().schema());
        Field arrow = ArrowSchemaKey.decode(footer);
        Field declared = arrow != null ? arrow : SparkFile.declaredSchema(footer);
        Above top = new Above("", 0, StoredColumn.Slots.ROWS);
        List<StoredColumn> columns = new StoredSchema(footer).members(root, top, declared);
        return group(Field.of("+s").withMetadata(metadata(footer, arrow)), "+s", top, columns);
    }

    private static Metadata metadata(Footer footer, @Nullable Field arrow) {
        Metadata own = arrow == null ? Metadata.NONE : arrow.rawMetadata();
        Map<String, String> known = own.asMap();
        Map<String, String> pairs = new LinkedHashMap<>(known);
        footer.contents()
                .keyValueMetadata()
                .forEach((key, value) -> pairs.putIfAbsent(key, requireNonNullElse(value, "")));
        pairs.keySet().removeIf(key -> key.equals(ArrowSchemaKey.KEY) || key.startsWith(SparkFile.PREFIX));
        // The declared pairs may hold bytes that are no text.
        return pairs.equals(known) ? own : Metadata.of(pairs);
    }

    private List<StoredColumn> members(SchemaNodes.Node group, Above above, @Nullable Field declared) {
        List<Field> hints = declared != null && declared.format().equals("+s") ? declared.fields() : List.of();
        int[] hintOf = MemberNames.match(
                group.children().stream().map(SchemaNodes.Node::name).toList(), MemberNames.of(hints));
        List<StoredColumn> members = new ArrayList<>();
        for (SchemaNodes.Node child : group.children()) {
            int hint = hintOf[members.size()];
            members.add(column(child, child.name(), above, hint < 0 ? null : hints.get(hint)));
        }
        return members;
    }

    private StoredColumn column(SchemaNodes.Node node, String name, Above above, @Nullable Field declared) {
        boolean optional = node.is(RepetitionType.OPTIONAL);
        Above here = new Above(Failures.join(above.path, name), above.definition + (optional ? 1 : 0), above.slots);
        Field shell = Field.of("+s").named(name).withNullable(optional);
        if (!node.is(RepetitionType.REPEATED)) {
            return value(node, shell, here, declared);
        }
        return list(shell, here, declared, bareElement(node, here, declared));
    }

    /** Reads a node whatever its own repetition, which {@code here} has counted. */
    private StoredColumn value(SchemaNodes.Node node, Field shell, Above here, @Nullable Field declared) {
        if (node.isLeaf()) {
            return leaf(node, shell, here, declared);
        }
        Field marked = shell.withMetadata(withId(Metadata.NONE, node));
        SchemaNodes.Node first = node.children().getFirst();
        if (node.isMap() && first.children().size() == 2) {
            return map(first, marked, here, declared);
        }
        if (node.isList() || node.isMap()) {
            return list(marked, here, declared, element(node, here, declared));
        }
        Field struct = declared != null && declared.format().equals("+s") ? described(marked, declared) : marked;
        return group(struct, "+s", here, members(node, here, declared));
    }

    private StoredColumn element(SchemaNodes.Node list, Above here, @Nullable Field declared) {
        SchemaNodes.Node repeated = list.children().getFirst();
        boolean wraps = repeated.children().size() == 1
                && !repeated.children().getFirst().is(RepetitionType.REPEATED)
                && !repeated.name().equals("array")
                && !repeated.name().equals(list.name() + "_tuple");
        if (!wraps) {
            return bareElement(repeated, here, declared);
        }
        SchemaNodes.Node element = repeated.children().getFirst();
        Field hint = elementOf(declared);
        return column(element, hint == null ? element.name() : hint.name(), here.repeated(), hint);
    }

    private StoredColumn bareElement(SchemaNodes.Node repeated, Above here, @Nullable Field declared) {
        return value(repeated, Field.of("+s").named(repeated.name()), here.repeated(), elementOf(declared));
    }

    private static @Nullable Field elementOf(@Nullable Field list) {
        return list != null && list.format().startsWith("+") && list.type().isList()
                ? list.fields().getFirst()
                : null;
    }

    private static StoredColumn list(Field shell, Above here, @Nullable Field declared, StoredColumn element) {
        if (declared == null || elementOf(declared) == null || declared.format().equals("+m")) {
            return group(shell, "+l", here, List.of(element));
        }
        return group(described(shell, declared), declared.format(), here, List.of(element));
    }

    private StoredColumn map(SchemaNodes.Node pair, Field shell, Above here, @Nullable Field declared) {
        Field hint = declared != null && declared.format().equals("+m") ? elementOf(declared) : null;
        List<StoredColumn> members = new ArrayList<>();
        for (SchemaNodes.Node child : pair.children()) {
            Field member = hint == null ? null : hint.fields().get(members.size());
            members.add(column(child, member == null ? child.name() : member.name(), here.repeated(), member));
        }
        StoredColumn entries =
                group(Field.of("+s").named(hint == null ? pair.name() : hint.name()), "+s", here.repeated(), members);
        // Arrow's maps cannot have a null key. A list of pairs can, and imports as a map does.
        String format = members.getFirst().field().nullable() ? "+l" : "+m";
        return group(
                declared == null || hint == null ? shell : described(shell, declared), format, here, List.of(entries));
    }

    private StoredColumn leaf(SchemaNodes.Node node, Field shell, Above here, @Nullable Field declared) {
        SchemaElement element = node.element();
        ColumnSchema schema = new ColumnSchema(
                FieldPath.of(element.name()),
                element.type(),
                element.repetitionType(),
                element.typeLength(),
                leaves++,
                here.definition,
                here.slots.repetition(),
                annotation(element, here.path));
        Field type = LeafTypes.of(schema, declared, footer, spark);
        Field field = type.named(shell.name())
                .withNullable(shell.nullable() || type.format().equals("n"))
                .withMetadata(withId(type.rawMetadata(), node));
        Field values = requireNonNullElse(field.dictionary(), field);
        String format = values.type().layout() == Layout.VIEW ? values.format().substring(1) : values.format();
        Field plain = new Field(field.name(), format, field.flags(), field.rawMetadata(), List.of(), null);
        return new StoredColumn(
                field, plain, here.path, here.slots, here.definition, List.of(), new StoredColumn.Leaf(schema, spark));
    }

    /** An annotation that does not suit its physical type is ignored, as the format asks. */
    private static @Nullable LogicalType annotation(SchemaElement element, String path) {
        try {
            return LeafAnnotation.dropFault(element) == null ? LeafAnnotation.effective(element) : null;
        } catch (IllegalArgumentException e) {
            throw Failures.at(Code.LAYOUT, path, "its type is malformed: " + e.getMessage());
        }
    }

    private static Metadata withId(Metadata metadata, SchemaNodes.Node node) {
        Integer id = node.element().fieldId();
        return id == null || id < 0 || metadata.asMap().containsKey(FIELD_ID)
                ? metadata
                : metadata.with(FIELD_ID, id.toString());
    }

    private static Field described(Field shell, Field declared) {
        Metadata metadata = declared.rawMetadata().equals(Metadata.NONE) ? shell.rawMetadata() : declared.rawMetadata();
        return new Field(
                shell.name(), "+s", shell.flags() | (declared.flags() & Field.KEYS_SORTED), metadata, List.of(), null);
    }

    private static StoredColumn group(Field shell, String format, Above here, List<StoredColumn> children) {
        String plain = format.startsWith("+w") ? "+l" : format.replace("v", "");
        return new StoredColumn(
                new Field(
                        shell.name(),
                        format,
                        shell.flags(),
                        shell.rawMetadata(),
                        children.stream().map(StoredColumn::field).toList(),
                        null),
                new Field(
                        shell.name(),
                        plain,
                        shell.flags(),
                        shell.rawMetadata(),
                        children.stream().map(StoredColumn::plain).toList(),
                        null),
                here.path,
                here.slots,
                here.definition,
                children,
                null);
    }
}
