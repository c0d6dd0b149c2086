package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.processor.Build.Compiler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The output compiles without a warning wherever the record is. */
class SurroundingsTest {
    @TempDir
    Path folder;

    @Test
    void inAModuleThatReadsOnlyTheRuntime() throws IOException {
        List<Path> sources = List.of(
                source("module-info.java", "module shop { requires dev.arrowsmith; exports shop; }"),
                source("shop/Item.java", """
                    package shop;

                    @SuppressWarnings("exports")
                    @dev.arrowsmith.ArrowRecord
                    public record Item(String name) {}
                    """));

        Build build = new Build(Compiler.JAVAC, folder)
                .onModulePath()
                .withoutJSpecify()
                .compile(sources);

        assertThat(build.generated().get("ItemArrow.java"))
                .contains("public final class ItemArrow")
                .doesNotContain("@Generated");
    }

    @ParameterizedTest
    @EnumSource
    void inTheUnnamedPackageBesideClassesNamedLikeTheJdks(Compiler compiler) throws IOException {
        List<Path> sources = List.of(
                source("Item.java", "@dev.arrowsmith.ArrowRecord record Item(long id, String text, List list) {}"),
                source("String.java", "record String(java.lang.String value) {}"),
                source("List.java", "record List(java.util.List<Codec> values) {}"),
                source("Codec.java", "enum Codec { ZSTD }"),
                source("Long.java", "class Long {}"));

        Build build = new Build(compiler, folder).compile(sources);

        assertThat(build.generated().get("ItemArrow.java"))
                .contains("\nfinal class ItemArrow", "ColumnView.OfRecord<String, StringColumns> text()");
    }

    @Test
    void aNestedRecordIsAsVisibleAsWhatEnclosesIt() throws IOException {
        Path source =
                source("Outer.java", "class Outer { @dev.arrowsmith.ArrowRecord public record Inner(int id) {} }");

        Build build = new Build(Compiler.JAVAC, folder).compile(List.of(source));

        assertThat(build.generated().get("Outer_InnerArrow.java")).contains("\nfinal class Outer_InnerArrow");
    }

    @Test
    void aGenericRecordGetsNoClass() throws IOException {
        Path source = source("Box.java", "record Box<T>(@dev.arrowsmith.ArrowColumn(name = \"v\") T value) {}");

        assertThat(new Build(Compiler.JAVAC, folder).compile(List.of(source)).generated())
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTypeThatAnotherProcessorGeneratesIsAwaited(Compiler compiler) throws IOException {
        Path source = source("late/Early.java", """
            package late;

            import dev.arrowsmith.*;

            class Early {
                @ArrowRecord record ByType(java.util.List<Late> values) {}

                record ByAdapter(@ArrowColumn(adapter = Late.class) Thread.State state) {}

                record ByConstant(@ArrowColumn(name = Late.NAME) int number) {}
            }
            """);

        Map<String, String> generated = new Build(compiler, folder)
                .with(new LateProcessor())
                .compile(List.of(source))
                .generated();

        assertThat(generated.get("Early_ByTypeArrow.java")).contains("new Late(");
        assertThat(generated.get("Early_ByAdapterArrow.java")).contains("Late.toArrow(value)");
        assertThat(generated.get("Early_ByConstantArrow.java")).contains("\"late name\"");
    }

    @Test
    void underEveryLintAndDoclint() throws IOException {
        Path source = source("shop/Shop.java", """
            package shop;
            import dev.arrowsmith.*;
            import java.util.*;
            /** Holds the records. */
            public interface Shop {
                /**
                 * A part.
                 * @param <T> its type
                 * @param value its value
                 */
                record Part<T>(T value) {}
                /**
                 * A row.
                 * @param id its key
                 * @param parts its parts
                 */
                record Item(@ArrowColumn(name = "*/ <b> @x") long id, List<Part<String>> parts) {}
                /**
                 * A table.
                 * @param ids its keys
                 */
                @ArrowTable record Items(long[] ids) {}
                /** A row with no column. */
                @ArrowRecord record Blank() {}
            }
            """);

        Build build = new Build(Compiler.JAVAC, folder)
                .withoutJSpecify()
                .withEveryLint()
                .withOption("-Xdoclint:all/package")
                .compile(List.of(source));

        assertThat(build.generated())
                .hasSize(3)
                .allSatisfy((name, text) -> assertThat(text).contains("@Generated"));
    }

    @ParameterizedTest
    @EnumSource
    void aTakenNameIsAnErrorThoughItsClassIsNotCompiledAgain(Compiler compiler) throws IOException {
        Path own = source("shop/ItemArrow.java", "package shop; class ItemArrow {}");
        Path record = source("shop/Item.java", "package shop; @dev.arrowsmith.ArrowRecord record Item(int id) {}");
        String taken =
                "Item needs the class name shop.ItemArrow, which is taken. Rename the record or the other class.";
        Build incremental = new Build(compiler, folder.resolve("incremental")).compile(List.of(own));

        assertThat(new Build(compiler, folder.resolve("clean")).errors(List.of(own, record)))
                .containsExactly(taken);
        assertThat(incremental.with(incremental.classes()).errors(List.of(record)))
                .containsExactly(taken);
    }

    private Path source(String name, String text) throws IOException {
        return Fixtures.write(folder, name, text);
    }

    @SupportedAnnotationTypes("*")
    private static final class LateProcessor extends AbstractProcessor {
        private boolean written;

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!written) {
                written = true;
                try (Writer out =
                        processingEnv.getFiler().createSourceFile("late.Late").openWriter()) {
                    out.write("""
                        package late;

                        record Late(int number) {
                            static final String NAME = "late name";

                            static int toArrow(Thread.State state) { return state.ordinal(); }

                            static Thread.State fromArrow(int ordinal) { return Thread.State.values()[ordinal]; }
                        }
                        """);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }
}
