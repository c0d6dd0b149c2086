package dev.arrowsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.processor.Build.Compiler;
import dev.arrowsmith.spi.Linkage;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A generated class that runs beside other code than it was compiled for says so. */
class LinkageTest {
    private static final String RECORD = "public record Quote(double %s, double %s) {}";
    private static final String CLASS = """
        @dev.arrowsmith.ArrowRecord
        public class Quote {
            public final double bid, ask;
            public Quote(double %s, double %s) { this.bid = bid; this.ask = ask; }
        }
        """;

    private static final List<String> USERS = List.of("TickArrow", "DepthArrow", "FlatArrow", "TicksArrow");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {RECORD, CLASS})
    void argumentsThatAnotherJarSwappedAreNotPassed(String quote) throws Exception {
        Path before = library("before", quote.formatted("bid", "ask"));
        Path after = library("after", quote.formatted("ask", "bid"));
        Path program = new Build(Compiler.JAVAC, folder)
                .with(before)
                .compile(List.of(
                        user("Tick", "@ArrowRecord record Tick(lib.Quote quote) {}"),
                        user("Depth", "@ArrowRecord record Depth(Map<String, List<Optional<lib.Quote>>> quotes) {}"),
                        user("Flat", "record Flat(@ArrowColumn(flatten = true) lib.Quote quote) {}"),
                        user("Ticks", "@ArrowTable record Ticks(List<lib.Quote> quotes) {}")))
                .classes();

        try (URLClassLoader same = loader(getClass().getClassLoader(), program, before);
                URLClassLoader swapped = loader(getClass().getClassLoader(), program, after)) {
            for (String name : USERS) {
                Class.forName("app." + name, true, same);
                assertThatThrownBy(() -> Class.forName("app." + name, true, swapped))
                        .isExactlyInstanceOf(IncompatibleClassChangeError.class)
                        .hasMessage("lib.Quote takes [ask, bid], but took [bid, ask] when app." + name
                                + " was generated. Recompile that with a clean build");
            }
        }
    }

    @Test
    void aRecordThatThePackageListsIsCheckedToo() throws IOException {
        Path source = Fixtures.write(
                folder, "app/package-info.java", "@dev.arrowsmith.ArrowMappings(types = lib.Quote.class) package app;");
        Path program = new Build(Compiler.JAVAC, folder)
                .with(library("before", RECORD.formatted("bid", "ask")))
                .compile(List.of(source))
                .classes();

        try (URLClassLoader renamed =
                loader(getClass().getClassLoader(), program, library("after", RECORD.formatted("offer", "bid")))) {
            assertThatThrownBy(() -> Class.forName("app.QuoteArrow", true, renamed))
                    .hasMessageStartingWith("lib.Quote takes [offer, bid], but took [bid, ask]");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {Linkage.VERSION - 1, Linkage.VERSION + 1})
    void codeOfAnotherVersionSaysToCompileAgain(int version) throws IOException {
        Map<String, String> generated =
                new Build(Compiler.JAVAC, folder).compile(ticks()).generated();
        List<Path> sources = new ArrayList<>(ticks());
        for (Map.Entry<String, String> file : generated.entrySet()) {
            String text = file.getValue().replace(".class, " + Linkage.VERSION + ");", ".class, " + version + ");");
            sources.add(Fixtures.write(folder, "app/" + file.getKey(), text));
        }
        Build other = new Build(Compiler.JAVAC, folder.resolve("other")).withoutProcessor();

        try (URLClassLoader loader = other.compile(sources).loader()) {
            for (String name : List.of("app.TickArrow", "app.TicksArrow")) {
                assertThatThrownBy(() -> Class.forName(name, true, loader))
                        .isExactlyInstanceOf(LinkageError.class)
                        .hasMessageStartingWith(name + " was generated for version " + version)
                        .hasMessageContainingAll("the runtime has version " + Linkage.VERSION, "Compile it again");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {Linkage.VERSION - 1, Linkage.VERSION + 1})
    void theProcessorRefusesARuntimeOfAnotherVersion(int version) throws IOException {
        String linkage = "package dev.arrowsmith.spi; public class Linkage { public static final int VERSION = "
                + version + "; }";
        Path other = new Build(Compiler.JAVAC, folder.resolve("other"))
                .compile(List.of(Fixtures.write(folder, "Linkage.java", linkage)))
                .classes();

        assertThat(new Build(Compiler.JAVAC, folder)
                        .withRuntime(other)
                        .with(Fixtures.originOf(ArrowData.class))
                        .errors(ticks()))
                .hasSize(2)
                .allMatch(error -> error.contains("needs version " + Linkage.VERSION
                        + " of dev.arrowsmith.spi, but the runtime has version " + version));
    }

    private List<Path> ticks() throws IOException {
        return List.of(
                user("Tick", "@ArrowRecord record Tick(List<Integer> sizes) {}"),
                user("Ticks", "@ArrowTable record Ticks(int[] sizes) {}"));
    }

    private Path user(String name, String declaration) throws IOException {
        String header = "package app; import dev.arrowsmith.*; import java.util.*; ";
        return Fixtures.write(folder, "app/" + name + ".java", header + declaration);
    }

    private Path library(String name, String declaration) throws IOException {
        Path source = Fixtures.write(folder.resolve(name), "lib/Quote.java", "package lib; " + declaration);
        return new Build(Compiler.JAVAC, folder.resolve(name))
                .withoutProcessor()
                .withOption("-parameters")
                .compile(List.of(source))
                .classes();
    }

    private static URLClassLoader loader(ClassLoader parent, Path... folders) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path classes : folders) {
            urls.add(classes.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), parent);
    }
}
