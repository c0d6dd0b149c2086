package dev.arrowsmith.imports.layouts;

import static dev.arrowsmith.imports.layouts.GeneratedRecord.call;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowField;
import dev.arrowsmith.ArrowStream;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever pyarrow sends, every way of reading it gives the values that pyarrow sees. */
@Tag("peers")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LayoutContract {
    private CompiledSchemas compiled;

    /** Returns the names of the samples, which are also those of their records. */
    abstract List<String> names() throws IOException;

    abstract Sample sample(String name) throws IOException;

    GeneratedRecord recordOf(String name) throws ClassNotFoundException {
        return compiled.get(name);
    }

    @BeforeAll
    void compile(@TempDir Path folder) throws Exception {
        Map<String, ArrowField> schemas = new LinkedHashMap<>();
        for (String name : names()) {
            try (Sample sample = sample(name)) {
                schemas.put(name, sample.field);
            }
        }
        compiled = new CompiledSchemas(schemas, folder);
    }

    @AfterAll
    void closeClasses() throws IOException {
        if (compiled != null) {
            compiled.close();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("names")
    void everyWayOfReadingAgreesWithPyArrow(String name) throws Exception {
        GeneratedRecord record = recordOf(name);
        try (Sample sample = sample(name)) {
            sample.forEachPart(part -> {
                roundTrip(sample, record.codec());
                slices(sample, record.codec(), part);
                children(sample);
                view(sample, record, part);
            });
            streams(sample, record.codec());
        }
    }

    private static void roundTrip(Sample sample, ArrowCodec<Object> codec) {
        List<Object> rows = codec.importRows(sample.python.data("part"));
        sample.assertValues(sample.field, rows, "expected");
        sample.assertRows(codec.export(rows));
        sample.assertValues(sample.field, codec.importRows(codec.export(rows)), "expected");
    }

    /** pyarrow puts a batch's offset on its columns, and a struct's on the struct. */
    private static void slices(Sample sample, ArrowCodec<Object> codec, Sample.Part part) {
        try (ArrowData whole = sample.python.data("whole");
                ArrowData struct = sample.python.data("whole.to_struct_array().slice(offset)");
                ArrowData slice = whole.slice(part.offset(), part.length());
                ArrowData exported = codec.export(codec.importRows(sample.python.data("whole")))) {
            whole.validate();
            struct.validate();
            sample.assertRows(whole.slice(part.offset(), part.length()));
            sample.assertRows(struct.slice(0, part.length()));
            sample.assertRows(exported.slice(part.offset(), part.length()));
            sample.assertValues(sample.field, codec.importRows(slice.slice(0, part.length())), "expected");
            try (ArrowData copy = ArrowStream.of(slice.slice(0, 0), sample.python.data("part"))
                    .readAll()) {
                assertThat(slice.toString()).startsWith(part.length() + " row").isEqualTo(copy.toString());
                sample.assertRows(copy);
            }
        }
    }

    private static void children(Sample sample) {
        List<String> names =
                sample.field.children().stream().map(ArrowField::name).toList();
        try (ArrowData batch = sample.python.data("part")) {
            sample.assertRows(
                    ArrowData.batch(names, names.stream().map(batch::child).toArray(ArrowData[]::new)));
            for (String name : names) {
                sample.python.put("name", name);
                try (ArrowData column = batch.child(name)) {
                    if (column.field().format().equals("+s")) {
                        sample.python.run("parent = part.column(name)");
                        members(sample, column);
                    }
                }
            }
        }
    }

    /** A member is null wherever its struct is. */
    private static void members(Sample sample, ArrowData struct) {
        assertThat(struct.nullCount()).hasToString(sample.python.eval("parent.null_count"));
        for (ArrowField member : struct.field().children()) {
            if (struct.nullCount() > 0 && member.format().matches("\\+[ru].*")) {
                assertFails(Code.NULL, () -> struct.child(member.name()), "null rows");
                continue;
            }
            sample.python.put("name", member.name());
            sample.python.putArray("member", struct.child(member.name()));
            sample.python.run("""
                member.validate(full=True)
                same(values(member, member.type), masked(parent, values(parent.field(name), member.type)))
                """);
        }
    }

    private static void view(Sample sample, GeneratedRecord record, Sample.Part part) {
        Object view = call(record.generated(), "view", sample.python.data("part"));
        try {
            assertThat(call(view, "length")).isEqualTo((long) part.length());
            List<Object> rows = LongStream.range(0, part.length())
                    .mapToObj(i -> call(view, "row", i))
                    .toList();
            sample.assertValues(sample.field, rows, "expected");
            RecordComponent[] components = record.type().getRecordComponents();
            for (int index = 0; index < components.length; index++) {
                String component = components[index].getName();
                ArrowField field = sample.field.children().get(index);
                Object column = call(call(view, "columns"), component);
                for (int row = 0; row < rows.size(); row++) {
                    Object cell = (boolean) call(column, "isNull", row) ? null : call(column, "get", row);
                    assertThat(JavaValues.text(field, cell))
                            .as("%s, row %d", component, row)
                            .isEqualTo(JavaValues.text(field, call(rows.get(row), component)));
                }
            }
        } finally {
            call(view, "close");
        }
    }

    private static void streams(Sample sample, ArrowCodec<Object> codec) {
        sample.assertRows(sample.stream().readAll());
        sample.python.run("assert result.schema.equals(schema, check_metadata=True), result.schema");
        List<Object> rows = codec.importStream(sample.stream()).toList();
        sample.assertValues(sample.field, rows, "expected");
        sample.assertRows(codec.exportStream(rows, Math.max(3, rows.size() / 5)).readAll());
        sample.python.run("batches = []");
        sample.assertRows(sample.stream().readAll());
    }
}
