package dev.arrowsmith.processor;

import com.google.auto.service.AutoService;
import dev.arrowsmith.processor.model.Codec;
import dev.arrowsmith.processor.parse.Annotations;
import dev.arrowsmith.processor.parse.CodecParser;
import dev.arrowsmith.processor.report.Report;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * Generates {@code TradeArrow} for an annotated record or class {@code Trade}, in three stages.
 *
 * <ol>
 *   <li>{@code parse} reads the record and collects all of its faults in a {@link Report}.
 *   <li>{@code model} describes a record that has none.
 *   <li>{@code write} turns that description into source.
 * </ol>
 *
 * <p>Each file comes from one type or package and the types that it reaches, so Gradle may run this as an isolating
 * processor.
 */
@AutoService(Processor.class)
@SupportedAnnotationTypes({
    Annotations.COLUMN,
    Annotations.RECORD,
    Annotations.TABLE,
    Annotations.VALUE,
    Annotations.SUBTYPES,
    Annotations.IGNORE,
    Annotations.MAPPINGS,
    Annotations.GENERATED
})
public final class RecordProcessor extends AbstractProcessor {
    /** The types and packages that wait for what another processor may yet generate. */
    private final Set<Deferred> deferred = new LinkedHashSet<>();

    private final SourceFiles files = new SourceFiles();

    /** Called by the compiler. */
    public RecordProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // Or javac -Xlint warns that nobody claimed them.
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        files.noteSources(round);
        Set<Element> resumed = deferred.stream()
                .map(origin -> origin.find(processingEnv.getElementUtils()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        deferred.clear();
        Set<Element> origins = new LinkedHashSet<>(resumed);
        Report misplaced = new Report();
        for (TypeElement annotation : annotations) {
            if (annotation.getQualifiedName().contentEquals(Annotations.GENERATED)) {
                continue;
            }
            for (Element element : round.getElementsAnnotatedWith(annotation)) {
                Annotations.originOf(element, annotation, misplaced).ifPresent(origins::add);
            }
        }
        misplaced.printTo(processingEnv.getMessager());
        for (Element origin : origins) {
            generate(origin, !resumed.contains(origin), round.processingOver());
        }
        return claims(round);
    }

    /**
     * {@code -Xlint} warns of each annotation that no processor claims, the {@code @Generated} on our output too. But a
     * compiler starts no more processors once all are claimed, and one of those may write the type that we wait for.
     */
    private boolean claims(RoundEnvironment round) {
        return deferred.isEmpty()
                || round.getRootElements().stream()
                        .flatMap(root -> root.getAnnotationMirrors().stream())
                        .map(annotation -> annotation.getAnnotationType().toString())
                        .anyMatch(name -> !getSupportedAnnotationTypes().contains(name));
    }

    private void generate(Element origin, boolean firstRound, boolean lastRound) {
        Report report = new Report();
        List<Codec> codecs = CodecParser.parse(origin, processingEnv, report);
        if (!lastRound && (report.awaitsType() || (firstRound && report.awaitsLombok()))) {
            deferred.add(Deferred.of(origin, processingEnv.getElementUtils()));
            return;
        }
        for (Codec codec : codecs) {
            files.create(processingEnv.getFiler(), origin, codec, report);
        }
        report.printTo(processingEnv.getMessager());
    }
}
