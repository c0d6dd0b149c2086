package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.arrowsmith.processor.model.Codec;

/** Writes the checks that a generated class makes before it calls the runtime. */
final class LinkageWriter {
    private static final ClassName LINKAGE = ClassName.bestGuess(Codec.LINKAGE);

    private LinkageWriter() {}

    /** Returns its static block, which ends with the given statement. */
    static CodeBlock checksBefore(CodeBlock statement, Codec codec) {
        CodeBlock.Builder checks = CodeBlock.builder()
                .beginControlFlow("try")
                .addStatement("$T.requireVersion($T.class, $L)", LINKAGE, codec.name(), Codec.SPI_VERSION)
                .nextControlFlow("catch ($T firstRelease)", NoClassDefFoundError.class)
                .addStatement(
                        "throw new $T($S$W+ $S, firstRelease)",
                        LinkageError.class,
                        codec.name().reflectionName() + " needs version " + Codec.SPI_VERSION
                                + " of dev.arrowsmith.spi,",
                        " but the runtime has version 1. Upgrade arrowsmith-runtime")
                .endControlFlow();
        for (Codec.Construction call : codec.surroundings().foreignConstructions()) {
            checks.addStatement(
                    "$T.requireOrder($T.class, $T.class,$W$L)",
                    LINKAGE,
                    codec.name(),
                    call.type(),
                    Syntax.literals(call.arguments()));
        }
        return checks.addStatement(statement).build();
    }
}
