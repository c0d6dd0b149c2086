package dev.arrowsmith.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds a module to the {@code public-api.txt} beside its POM. */
public final class PublicApi {
    private static final Path LISTING = Path.of("public-api.txt");
    private static final Path CLASSES = Path.of("target", "classes");
    private static final String FOR_GENERATED_CODE = "dev.arrowsmith.spi.";
    private static final String UPDATE = "arrowsmith.api.update";

    private PublicApi() {}

    /** Fails unless the module under test has exactly the listed API. */
    public static void assertUnchanged() throws IOException, ClassNotFoundException {
        List<String> actual = new ArrayList<>();
        for (String name : exportedClassNames()) {
            actual.addAll(Signatures.of(Class.forName(name, false, PublicApi.class.getClassLoader())));
        }
        if (Boolean.getBoolean(UPDATE)) {
            Files.writeString(LISTING, String.join("\n", actual) + "\n");
        }
        Set<String> found = qualified(actual);
        Set<String> listed = qualified(Files.readAllLines(LISTING));
        Stream<String> removed =
                listed.stream().filter(line -> !found.contains(line)).map(line -> "\n- " + line);
        Stream<String> added =
                found.stream().filter(line -> !listed.contains(line)).map(line -> "\n+ " + line);
        String changes = Stream.concat(removed, added).collect(Collectors.joining());
        assertThat(changes)
                .withFailMessage(
                        "The public API differs from %s:%s%nWhat is public stays for good. If this is meant, run the"
                                + " test again with -D%s and commit the listing.",
                        LISTING.toAbsolutePath(), changes, UPDATE)
                .isEmpty();
    }

    /** Puts its type before each member, which the listing only indents. */
    private static Set<String> qualified(List<String> listing) {
        Set<String> lines = new LinkedHashSet<>();
        String type = "";
        for (String line : listing) {
            if (line.startsWith(" ")) {
                lines.add(type + ": " + line.strip());
            } else {
                type = line.substring(0, line.indexOf(':'));
                lines.add(line);
            }
        }
        return lines;
    }

    private static List<String> exportedClassNames() throws IOException {
        Predicate<String> exported = exportedPackages();
        try (Stream<Path> files = Files.walk(CLASSES)) {
            return files.map(file -> CLASSES.relativize(file).toString().replace(java.io.File.separatorChar, '.'))
                    .filter(file -> file.endsWith(".class") && !file.endsWith("-info.class"))
                    .map(file -> file.substring(0, file.length() - ".class".length()))
                    .filter(name -> !name.startsWith(FOR_GENERATED_CODE))
                    .filter(name -> exported.test(name.substring(0, name.lastIndexOf('.'))))
                    .sorted()
                    .toList();
        }
    }

    private static Predicate<String> exportedPackages() throws IOException {
        Path descriptor = CLASSES.resolve("module-info.class");
        if (!Files.exists(descriptor)) {
            return name -> true;
        }
        try (InputStream bytes = Files.newInputStream(descriptor)) {
            Set<String> exports = ModuleDescriptor.read(bytes).exports().stream()
                    .filter(export -> !export.isQualified())
                    .map(ModuleDescriptor.Exports::source)
                    .collect(Collectors.toSet());
            return exports::contains;
        }
    }
}
