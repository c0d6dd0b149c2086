package dev.arrowsmith.processor;

import com.palantir.javapoet.ClassName;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.parse.CodecParser;
import dev.arrowsmith.processor.report.Message;
import dev.arrowsmith.processor.report.Report;
import dev.arrowsmith.processor.write.SourceWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Creates generated files, unless their names are taken. */
final class SourceFiles {
    private final Set<String> earlierOutput = new HashSet<>();
    private final Set<String> taken = new HashSet<>();

    /** Notes the classes that the compiler has as source. A build that was not cleaned may include earlier output. */
    void noteSources(RoundEnvironment round) {
        for (TypeElement type : ElementFilter.typesIn(round.getRootElements())) {
            (CodecParser.isGenerated(type) ? earlierOutput : taken)
                    .add(type.getQualifiedName().toString());
        }
    }

    void create(Filer filer, Element origin, Codec codec, Report report) {
        String name = codec.name().canonicalName();
        String record = ((ClassName) codec.record().type()).simpleName();
        if (!taken.add(name)) {
            report.add(origin, Message.CLASS_NAME_TAKEN.format(record, name));
            return;
        }
        String source = SourceWriter.write(codec);
        if (earlierOutput.contains(name)) {
            if (!matchesEarlier(filer, codec.name(), source).orElse(true)) {
                report.add(origin, Message.STALE_OUTPUT.format(name, record));
            }
            return;
        }
        try (Writer out = filer.createSourceFile(name, origin).openWriter()) {
            out.write(source);
        } catch (IOException e) {
            // ECJ refuses to generate a class that is on the class path.
            Optional<Boolean> current =
                    e instanceof FilerException ? matchesEarlier(filer, codec.name(), source) : Optional.empty();
            if (current.isEmpty()) {
                report.add(origin, Message.CANNOT_WRITE.format(name, e));
            } else if (!current.get()) {
                report.add(origin, Message.STALE_OUTPUT.format(name, record));
            }
        }
    }

    /** Returns whether an earlier build wrote the same source, or nothing if its file is not there. */
    private static Optional<Boolean> matchesEarlier(Filer filer, ClassName name, String source) {
        try {
            FileObject file =
                    filer.getResource(StandardLocation.SOURCE_OUTPUT, name.packageName(), name.simpleName() + ".java");
            return Optional.of(source.contentEquals(file.getCharContent(true)));
        } catch (IOException absent) {
            return Optional.empty();
        }
    }
}
