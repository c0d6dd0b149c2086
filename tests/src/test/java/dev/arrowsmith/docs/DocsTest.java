package dev.arrowsmith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.docs.Page.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual quotes only code that the build compiles or runs, and links only to what exists. */
class DocsTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Set<String> CODE = Set.of("java", "xml", "kotlin", "groovy", "python");
    private static final Set<String> GAPS = Set.of("...", "// ...");

    static List<Page> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .map(Page::read)
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void codeIsQuotedFromAFile(Page page) {
        assertThat(page.strayMarkers())
                .as("markers in %s with no block right below", page)
                .isEmpty();
        assertThat(page.blocks().stream()
                        .flatMap(block -> fault(block).map(fault -> page + ":" + block.line() + fault).stream()))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void relativeLinksResolve(Page page) {
        assertThat(page.relativeLinks().stream().filter(link -> !resolves(page, link)))
                .as("broken links in %s", page)
                .isEmpty();
    }

    @Test
    void theReadmeLinksEveryPage() throws IOException {
        Page readme = Page.read(ROOT.resolve("README.md"));

        assertThat(readme.relativeLinks().stream().map(ROOT::resolve))
                .containsAll(pages().stream()
                        .map(Page::file)
                        .filter(file -> !file.equals(readme.file()))
                        .toList());
    }

    @Test
    void aQuoteMaySkipLinesOnlyWhereItSaysSo() {
        List<String> file = List.of("a", "b", "c", "d");
        assertThat(quotes(List.of("b", "c"), file)).isTrue();
        assertThat(quotes(List.of("...", "a", "// ...", "c", "d", "..."), file)).isTrue();
        assertThat(quotes(List.of("a", "c"), file)).isFalse();
        assertThat(quotes(List.of("c", "...", "a"), file)).isFalse();
        assertThat(quotes(List.of("a", "...", "a"), file)).isFalse();
    }

    private static Optional<String> fault(Block block) {
        if (block.source().isEmpty()) {
            return Optional.of(" needs a line <!-- snippet: path --> above it")
                    .filter(fault -> CODE.contains(block.language()));
        }
        Path source = ROOT.resolve(block.source().get());
        if (!Files.isRegularFile(source)) {
            return Optional.of(" quotes " + source + ", which does not exist");
        }
        return quotes(block.code(), Page.lines(source)) ? Optional.empty() : Optional.of(" differs from " + source);
    }

    /** Returns whether each run of lines between the gaps is in the file, in order. */
    private static boolean quotes(List<String> quote, List<String> file) {
        List<String> run =
                quote.stream().takeWhile(line -> !GAPS.contains(line)).toList();
        int start = Collections.indexOfSubList(file, run);
        if (start < 0 || run.size() == quote.size()) {
            return start >= 0;
        }
        return quotes(quote.subList(run.size() + 1, quote.size()), file.subList(start + run.size(), file.size()));
    }

    private static boolean resolves(Page page, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        boolean namesHeading = parts.length == 2 && target.toString().endsWith(".md");
        return Files.exists(target)
                && (!namesHeading || Page.read(target).anchors().contains(parts[1]));
    }
}
