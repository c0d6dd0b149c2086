package dev.arrowsmith.internal.mapping;

import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import dev.arrowsmith.internal.read.Decoder;
import dev.arrowsmith.internal.read.Source;
import dev.arrowsmith.internal.read.Texts;
import dev.arrowsmith.internal.schema.Field;
import dev.arrowsmith.internal.schema.Kind;
import dev.arrowsmith.internal.schema.Names;
import dev.arrowsmith.internal.write.DictionaryColumn;
import dev.arrowsmith.internal.write.OutputColumn;
import dev.arrowsmith.internal.write.Slot;
import dev.arrowsmith.internal.write.TextColumn;
import dev.arrowsmith.spi.Sink;
import java.util.ArrayList;
import java.util.List;

/**
 * An enum, by its names.
 *
 * @param <E> the enum
 */
public final class EnumConversion<E extends Enum<E>> extends Conversion<E> {
    private final List<E> constants;
    private final List<String> names = new ArrayList<>();
    private final Field text = Field.of("u");
    private final boolean dictionary;
    private final Kind indexKind;

    /** Stores names as plain text, or as indices into a dictionary of all of them. */
    public EnumConversion(E[] constants, boolean dictionary) {
        this.constants = List.of(constants);
        this.dictionary = dictionary;
        this.indexKind = constants.length <= Byte.MAX_VALUE ? Kind.INT8 : Kind.INT16;
        for (E constant : constants) {
            names.add(constant.name());
        }
    }

    @Override
    Field field() {
        return dictionary ? Field.encoded(indexKind.format, text) : text;
    }

    @Override
    OutputColumn column(Slot slot) {
        return dictionary ? new DictionaryColumn(slot, indexKind, text.type(), names) : super.column(slot);
    }

    @Override
    Sink<E> sink(OutputColumn column) {
        return column instanceof TextColumn texts
                ? (row, value) -> texts.set(row, value == null ? null : value.name())
                : ((DictionaryColumn) column)::setConstant;
    }

    @Override
    Decoder<E> decoder(Source source) {
        String type = constants.getFirst().getDeclaringClass().getSimpleName();
        Names known = Names.ofValues(names);
        return Texts.decoder(source, type, "text").then((node, row, name) -> {
            List<Integer> matches = known.matches(name);
            if (matches.size() != 1) {
                String problem = matches.isEmpty() ? ", but " + type + " has " : ", which is ambiguous among ";
                throw node.error(Code.VALUE, row, "found " + Failures.quote(name) + problem + known);
            }
            return constants.get(matches.getFirst());
        });
    }

    @Override
    boolean isImmutable() {
        return true;
    }

    @Override
    boolean keepsApart() {
        return true;
    }
}
