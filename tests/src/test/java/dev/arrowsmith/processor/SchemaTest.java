package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowField;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Runs the classes generated from {@code good/}. In {@code expected/schemas.txt}, a field is {@code name:format}, then
 * {@code ?} if it is nullable, its dictionary in braces and its children in brackets.
 */
class SchemaTest {
    private static URLClassLoader loader;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        loader = new Build(Build.Compiler.JAVAC, folder)
                .compile(Fixtures.sources("good"))
                .loader();
    }

    @AfterAll
    static void closeLoader() throws IOException {
        loader.close();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/expected/schemas.txt", delimiter = '|')
    void aComponentHasTheFormOfTheMappingTable(String record, String column) throws ReflectiveOperationException {
        assertThat(fieldOf(record).children()).map(SchemaTest::describe).contains(column);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/expected/classes.txt", delimiter = '|')
    void aClassHasTheseColumnsAndComesBackEqual(String name, String columns) throws ReflectiveOperationException {
        String generated = name.replace('$', '_');
        Class<?> codec = loader.loadClass("good." + generated + "Arrow");
        Object rows = call(loader.loadClass("good." + name), null, "samples");

        assertThat(describe(fieldOf(generated))).isEqualTo(":+s[" + columns + "]");
        assertThat(call(codec, null, "importRows", call(codec, null, "export", rows)))
                .usingRecursiveComparison()
                .isEqualTo(rows);
    }

    @Test
    void aListedTypeGetsItsClassInThePackageThatListsIt() throws ReflectiveOperationException {
        assertThat(fieldOf("mapped.Vendor_Quote").children())
                .map(SchemaTest::describe)
                .containsExactly("ticker_name:u?", "quoted_at:tsu:UTC?");
        assertThat(fieldOf("mapped.Vendor_Span").children()).hasSize(2);
    }

    @Test
    void namesAndMetadataStayText() throws ReflectiveOperationException {
        List<ArrowField> columns = fieldOf("clashes.Clashes_Text").children();

        assertThat(columns).map(ArrowField::name).containsExactly("\"quoted\" \\ \\u0022 $L */ \n größe 🏹", "");
        assertThat(columns.getFirst().metadata()).isEqualTo(Map.of("k", "$S=\r\u2028a\u2029"));
        assertThat(fieldOf("marked.Address").metadata()).isEqualTo(Map.of("kind", "a=b"));
    }

    @Test
    void componentsNamedLikeGeneratedVariablesKeepTheirValues() throws Exception {
        Class<?> codec = loader.loadClass("good.clashes.Clashes_MembersArrow");
        Object[] values = IntStream.range(0, 23).boxed().toArray();
        values[22] = loader.loadClass("good.clashes.OS").getEnumConstants()[0];

        try (AutoCloseable writer = (AutoCloseable) call(codec, null, "writer")) {
            call(writer.getClass(), writer, "addValues", values);
            Object row =
                    ((List<?>) call(codec, null, "importRows", call(writer.getClass(), writer, "export"))).getFirst();

            for (int i = 0; i < values.length; i++) {
                String component = row.getClass().getRecordComponents()[i].getName();
                assertThat(call(row.getClass(), row, component)).as(component).isEqualTo(values[i]);
            }
        }
    }

    private static ArrowField fieldOf(String record) throws ReflectiveOperationException {
        return (ArrowField) call(loader.loadClass("good." + record + "Arrow"), null, "field");
    }

    private static Object call(Class<?> type, Object target, String name, Object... arguments)
            throws ReflectiveOperationException {
        Method method = Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getMethods()))
                .filter(candidate ->
                        candidate.getName().equals(name) && candidate.getParameterCount() == arguments.length)
                .findFirst()
                .orElseThrow();
        method.setAccessible(true);
        return method.invoke(target, arguments);
    }

    private static String describe(ArrowField field) {
        String children = field.children().stream().map(SchemaTest::describe).collect(Collectors.joining(" "));
        return field.name() + ":" + field.format()
                + (field.nullable() ? "?" : "")
                + (field.dictionary() == null ? "" : "{" + field.dictionary().format() + "}")
                + (children.isEmpty() ? "" : "[" + children + "]");
    }
}
