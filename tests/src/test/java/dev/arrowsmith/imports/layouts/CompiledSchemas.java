package dev.arrowsmith.imports.layouts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowField;
import dev.arrowsmith.processor.RecordProcessor;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The records of many schemas, compiled in one go with the runtime alone on the class path. A warning is a failure. */
final class CompiledSchemas implements AutoCloseable {
    private final URLClassLoader loader;

    /** Takes each schema by the name of its record. */
    CompiledSchemas(Map<String, ArrowField> schemas, Path folder) throws IOException, URISyntaxException {
        List<Path> sources = new ArrayList<>();
        for (Map.Entry<String, ArrowField> schema : schemas.entrySet()) {
            String source = schema.getValue().toRecordSource(schema.getKey());
            sources.add(Files.writeString(folder.resolve(schema.getKey() + ".java"), source));
        }
        Path runtime = Path.of(ArrowField.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> options =
                List.of("-Xlint:all,-processing", "-Werror", "-classpath", runtime.toString(), "-d", folder.toString());
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StringWriter output = new StringWriter();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            JavaCompiler.CompilationTask task =
                    javac.getTask(output, files, null, options, null, files.getJavaFileObjectsFromPaths(sources));
            task.setProcessors(List.of(new RecordProcessor()));
            assertThat(task.call()).as(output::toString).isTrue();
        }
        loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, ArrowField.class.getClassLoader());
    }

    GeneratedRecord get(String name) throws ClassNotFoundException {
        return new GeneratedRecord(loader.loadClass(name), loader.loadClass(name + "Arrow"));
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
