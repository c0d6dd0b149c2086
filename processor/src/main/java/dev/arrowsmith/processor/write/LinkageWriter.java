package dev.arrowsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.arrowsmith.processor.model.Codec;

/** Writes the checks that a generated class makes before it calls the runtime. */
final class LinkageWriter {
    private static final ClassName LINKAGE = ClassName.bestGuess(Codec.LINKAGE);

    private LinkageWriter() {}

    /** Returns the start of its static block. */
    static CodeBlock.Builder checks(Codec codec) {
        CodeBlock.Builder checks = CodeBlock.builder()
                .addStatement("$T.requireVersion($T.class, $L)", LINKAGE, codec.name(), Codec.SPI_VERSION);
        for (Codec.Construction call : codec.surroundings().foreignConstructions()) {
            checks.addStatement(
                    "$T.requireOrder($T.class, $T.class,$W$L)",
                    LINKAGE,
                    codec.name(),
                    call.type(),
                    Syntax.literals(call.arguments()));
        }
        return checks;
    }
}
