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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An enum, by its names. They are read at first use, since its own initializer may call the generated class.
 *
 * @param <E> the enum
 */
public final class EnumConversion<E extends Enum<E>> extends Conversion<E> {
    private final Supplier<E[]> constants;
    private final Field text = Field.of("u");
    private final boolean dictionary;
    private final String ifUnknown;
    private volatile @Nullable List<String> names;

    /** Stores names as plain text, or as indices into a dictionary of all of them. */
    public EnumConversion(Supplier<E[]> constants, boolean dictionary, String ifUnknown) {
        this.constants = constants;
        this.dictionary = dictionary;
        this.ifUnknown = ifUnknown;
    }

    private List<E> constants() {
        try {
            return List.of(constants.get());
        } catch (NullPointerException e) {
            throw new IllegalStateException(
                    "An enum's constants are needed while it is creating them."
                            + " Move the call from its constructor to a static field or block",
                    e);
        }
    }

    private List<String> names() {
        List<String> known = names;
        if (known == null) {
            known = new ArrayList<>();
            for (E constant : constants()) {
                known.add(constant.name());
            }
            names = known;
        }
        return known;
    }

    private Kind indexKind() {
        return names().size() <= Byte.MAX_VALUE ? Kind.INT8 : Kind.INT16;
    }

    @Override
    Field field() {
        return dictionary ? Field.encoded(indexKind().format, Field.ofConstants(names())) : text;
    }

    @Override
    OutputColumn column(Slot slot) {
        return dictionary ? new DictionaryColumn(slot, indexKind(), text.type(), names()) : super.column(slot);
    }

    @Override
    Sink<E> sink(OutputColumn column) {
        return column instanceof TextColumn texts
                ? (row, value) -> texts.set(row, value == null ? null : value.name())
                : ((DictionaryColumn) column)::setConstant;
    }

    @Override
    Decoder<E> decoder(Source source) {
        List<E> all = constants();
        String type = all.getFirst().getDeclaringClass().getSimpleName();
        Names known = Names.ofValues(names());
        int other = names().indexOf(ifUnknown);
        return Texts.decoder(source, type, "text").then((node, row, name) -> {
            List<Integer> matches = known.matches(name);
            if (matches.isEmpty() && other >= 0) {
                return all.get(other);
            }
            if (matches.size() != 1) {
                String problem = matches.isEmpty() ? ", but " + type + " has " : ", which is ambiguous among ";
                throw node.error(Code.VALUE, row, "found " + Failures.quote(name) + problem + known);
            }
            return all.get(matches.getFirst());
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
