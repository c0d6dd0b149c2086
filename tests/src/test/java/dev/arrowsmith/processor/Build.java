package dev.arrowsmith.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.jspecify.annotations.Nullable;

/** A compilation on disk, for what compile-testing cannot show: ECJ, jars, modules and stale output. */
public final class Build {
    /** The compilers that users have. Under javac, any lint warning fails the build. */
    public enum Compiler {
        JAVAC,
        ECJ;

        private JavaCompiler tool() {
            return this == JAVAC ? ToolProvider.getSystemJavaCompiler() : new EclipseCompiler();
        }

        private List<String> options() {
            return this == JAVAC
                    ? List.of("--release", "22", "-Xlint:all,-processing", "-Werror")
                    : List.of("-22", "-nowarn");
        }
    }

    private final Compiler compiler;
    private final Path classes;
    private final Path generated;
    private final List<Path> libraries =
            new ArrayList<>(List.of(Fixtures.originOf(ArrowData.class), Fixtures.originOf(Nullable.class)));
    private final List<Processor> otherProcessors = new ArrayList<>();
    private final List<String> extraOptions = new ArrayList<>();
    private String pathOption = "-classpath";
    private boolean generates = true;
    private boolean claimsAll;

    public Build(Compiler compiler, Path folder) throws IOException {
        this.compiler = compiler;
        this.classes = Files.createDirectories(folder.resolve("classes"));
        this.generated = Files.createDirectories(folder.resolve("generated"));
    }

    Build with(Path library) {
        libraries.add(library);
        return this;
    }

    Build with(Processor processor) {
        otherProcessors.add(processor);
        return this;
    }

    Build withoutProcessor() {
        generates = false;
        return this;
    }

    Build withOption(String option) {
        extraOptions.add(option);
        return this;
    }

    Build withoutJSpecify() {
        libraries.remove(Fixtures.originOf(Nullable.class));
        return this;
    }

    Build withRuntime(Path runtime) {
        libraries.set(0, runtime);
        return this;
    }

    /** Warns of unclaimed annotations too, which most fixtures have from JSpecify. */
    Build withEveryLint() {
        claimsAll = true;
        return this;
    }

    Build onModulePath() {
        pathOption = "--module-path";
        return this;
    }

    /** Compiles sources that must have no error. */
    public Build compile(List<Path> sources) throws IOException {
        assertThat(errors(sources)).isEmpty();
        return this;
    }

    /** Compiles sources and returns the text of each error, and of each warning that counts as one. */
    List<String> errors(List<Path> sources) throws IOException {
        JavaCompiler tool = compiler.tool();
        List<String> options = new ArrayList<>(compiler.options());
        if (claimsAll) {
            options.replaceAll(option -> option.replace(",-processing", ""));
        }
        options.addAll(extraOptions);
        String path = libraries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        options.addAll(List.of(pathOption, path, "-d", classes.toString(), "-s", generated.toString()));
        if (!generates) {
            options.add("-proc:none");
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        StringWriter output = new StringWriter();
        try (StandardJavaFileManager files = tool.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
            // ECJ would add this JVM's class path, where the fixtures lie as sources.
            files.setLocation(StandardLocation.CLASS_PATH, List.of());
            JavaCompiler.CompilationTask task =
                    tool.getTask(output, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources));
            task.setProcessors(Stream.concat(Stream.of(new RecordProcessor()), otherProcessors.stream())
                    .toList());
            if (task.call()) {
                return List.of();
            }
        }
        List<String> errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.NOTE)
                .map(diagnostic -> diagnostic.getMessage(Locale.ROOT))
                .toList();
        return errors.isEmpty() ? List.of(output.toString()) : errors;
    }

    Path classes() {
        return classes;
    }

    List<Path> generatedFiles() {
        return Fixtures.filesUnder(generated, ".java");
    }

    /** Returns the text of each generated source, by its file's name. */
    Map<String, String> generated() {
        return generatedFiles().stream()
                .collect(Collectors.toMap(file -> file.getFileName().toString(), Fixtures::read));
    }

    public URLClassLoader loader() throws IOException {
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, Build.class.getClassLoader());
    }
}
