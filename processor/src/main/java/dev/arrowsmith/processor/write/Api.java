package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.templates.Kind;

/** The runtime's types, which the processor knows by name only. */
final class Api {
    static final ClassName ARROW_CODEC = api("ArrowCodec");
    static final ClassName ARROW_DATA = api("ArrowData");
    static final ClassName CODE = api("ArrowException").nestedClass("Code");
    static final ClassName ARROW_FIELD = api("ArrowField");
    static final ClassName ARROW_STREAM = api("ArrowStream");
    static final ClassName COLUMN_VIEW = api("ColumnView");
    static final ClassName STRING_COLUMN = api("StringColumn");
    static final ClassName STRING_COLUMN_VIEW = api("StringColumnView");

    static final ClassName COLUMN_BUILDER = column("ColumnBuilder");
    static final ClassName COLUMN_READER = column("ColumnReader");

    static final ClassName COLUMN = spi("Column");
    static final ClassName DECODER = spi("Decoder");
    static final ClassName ENCODER = spi("Encoder");
    static final ClassName INSTANCES = spi("Instances");
    static final ClassName OWNED_CONTAINERS = spi("OwnedContainers");
    static final ClassName REFUSAL = spi("Refusal");

    static final ClassName CONSTANT_CODEC = codec("ConstantCodec");
    static final ClassName PLACES = codec("Places");
    static final ClassName RECORD_CODEC = codec("RecordCodec");
    static final ClassName RECORD_VIEW = codec("RecordView");
    static final ClassName RECORD_WRITER = codec("RecordWriter");
    static final ClassName TABLE_CODEC = codec("TableCodec");
    static final ClassName VIEW_COLUMNS = codec("ViewColumns");

    /** The parameter of each method that imports or views. */
    static final ParameterSpec BATCH =
            Syntax.parameter(ARROW_DATA, "data", "the record batch, which this call takes over");

    private Api() {}

    /** Returns the class of a rank that views a primitive type. */
    static ClassName rank(TypeName primitive, int rank) {
        Kind kind = Kind.table().stream()
                .filter(row -> primitive.equals(TypeName.CHAR)
                        ? row.name().equals("UINT16")
                        : row.javaType().equals(primitive.toString()))
                .findFirst()
                .orElseThrow();
        return ClassName.get("dev.arrowsmith.array", kind.classPrefix() + "Rank" + rank);
    }

    /** Returns a builder or a reader. */
    static ClassName column(String name) {
        return ClassName.get("dev.arrowsmith.column", name);
    }

    private static ClassName api(String name) {
        return ClassName.get("dev.arrowsmith", name);
    }

    private static ClassName spi(String name) {
        return ClassName.get("dev.arrowsmith.spi", name);
    }

    private static ClassName codec(String name) {
        return ClassName.get("dev.arrowsmith.spi.codec", name);
    }
}
