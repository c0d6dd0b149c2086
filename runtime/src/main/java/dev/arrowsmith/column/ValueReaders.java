package dev.arrowsmith.column;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.arrowsmith.internal.convert.ListMatch;
import dev.arrowsmith.internal.convert.Match;
import dev.arrowsmith.internal.convert.Mismatch;
import dev.arrowsmith.internal.convert.Numbers;
import dev.arrowsmith.internal.convert.ScalarRules;
import dev.arrowsmith.internal.convert.Timestamps;
import dev.arrowsmith.internal.convert.ValueRule;
import dev.arrowsmith.internal.node.ArrayNode;
import dev.arrowsmith.internal.schema.DataType;
import dev.arrowsmith.internal.schema.Family;
import dev.arrowsmith.internal.schema.Layout;
import dev.arrowsmith.internal.schema.Primitive;
import dev.arrowsmith.spi.Column;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the reader of a Java type. The commonest have a class each, which stages a block on the heap and which the JIT
 * inlines into its caller. They read what the type's rule reads.
 */
final class ValueReaders {
    private ValueReaders() {}

    @SuppressWarnings("unchecked") // Each reader is for the type that T stands for.
    static <T> ValueReader<T> of(Class<T> type, ColumnReader column) {
        Match match = column.match;
        if (type == Object.class) {
            return (ValueReader<T>) new ObjectReader(column);
        }
        if (type.isEnum()) {
            return (ValueReader<T>) ofRule(ScalarRules.enums((Enum<?>[]) type.getEnumConstants(), match), column);
        }
        Primitive element =
                type.isArray() && type.componentType().isPrimitive() ? Primitive.of(type.componentType()) : null;
        boolean lists = match.declared().role() == Column.Role.WHOLE
                || match.declaredType().isList();
        if (element != null && (element != Primitive.BYTE || lists)) {
            return new ArrayReader<>(column, ListMatch.of(match), element);
        }
        ValueRule<T> rule = ScalarRules.of(type, match);
        if (type == byte[].class) {
            column.use.copiesBytes(rule instanceof Mismatch<T> ? 0 : 1);
            return new Plain<>(column, rule);
        }
        ValueReader<?> staged = match.isEncoded() ? null : staged(type, column);
        return staged != null ? (ValueReader<T>) staged : ofRule(rule, column);
    }

    /** Returns the reader of immutable values, which rows with the same dictionary value or run share. */
    static <T> ValueReader<T> ofRule(ValueRule<T> rule, ColumnReader column) {
        return column.match.isEncoded() && !(rule instanceof Mismatch<T>)
                ? new SharingReader<>(column, rule)
                : new Plain<>(column, rule);
    }

    private static @Nullable ValueReader<?> staged(Class<?> type, ColumnReader column) {
        Match match = column.match;
        DataType stored = match.type();
        if (type == String.class && (stored.family() == Family.TEXT || stored.family() == Family.BINARY)) {
            // Two bytes of UTF-8 can be one of Latin-1.
            column.use.copiesBytes(0.5);
            return stored.family() == Family.TEXT && stored.layout() == Layout.VARIABLE
                    ? new StringsReader(column)
                    : null;
        }
        if (type == Instant.class && Timestamps.hasZone(match) && stored.clock().ticksPerSecond() > 1) {
            return new Instants(column, (int) stored.clock().ticksPerSecond());
        }
        if (type == LocalDate.class && stored.family() == Family.DATE && stored.width() == Integer.BYTES) {
            return new Days(column);
        }
        boolean asDeclared = type == BigDecimal.class
                && stored.detail() instanceof DataType.Decimal digits
                && match.declaredType().detail() instanceof DataType.Decimal declared
                && digits.scale() == declared.scale()
                && !digits.unsigned();
        return asDeclared && stored.width() <= 2 * Long.BYTES ? new Decimals(column, stored) : null;
    }

    /** Applies a rule to each row as it is asked for. */
    private static final class Plain<T> extends ValueReader<T> {
        private final ValueRule<T> rule;

        Plain(ColumnReader column, ValueRule<T> rule) {
            super(column, rule instanceof Mismatch<T> mismatch ? mismatch : null);
            this.rule = rule;
        }

        @Override
        void stage() {}

        @Override
        public T get(int i) {
            requirePresent(i);
            return rule.read(rows.node(), rows.row(i));
        }
    }

    /** Stages the stored integers. */
    private abstract static class Staged<T> extends ValueReader<T> {
        long[] words = {};

        Staged(ColumnReader column) {
            super(column, null);
        }

        @Override
        void stage() {
            words = words.length < rows.count() ? new long[rows.count()] : words;
            Numbers.raw(rows, words);
        }
    }

    private static final class Instants extends Staged<Instant> {
        private final int ticksPerSecond;

        Instants(ColumnReader column, int ticksPerSecond) {
            super(column);
            this.ticksPerSecond = ticksPerSecond;
        }

        @Override
        public Instant get(int i) {
            requirePresent(i);
            return Timestamps.instant(words[i], ticksPerSecond);
        }
    }

    private static final class Days extends Staged<LocalDate> {
        Days(ColumnReader column) {
            super(column);
        }

        @Override
        public LocalDate get(int i) {
            requirePresent(i);
            return LocalDate.ofEpochDay(words[i]);
        }
    }

    private static final class Decimals extends Staged<BigDecimal> {
        private final int scale;
        private final boolean wide;

        /** Whether each of the block's values fits a {@code long}. */
        private boolean small = true;

        Decimals(ColumnReader column, DataType type) {
            super(column);
            this.scale = type.decimal().scale();
            this.wide = type.width() > Long.BYTES;
        }

        @Override
        void stage() {
            if (!wide) {
                super.stage();
                return;
            }
            words = words.length < rows.count() ? new long[rows.count()] : words;
            ArrayNode node = rows.node();
            MemorySegment stored = node.buffers().values();
            long beyondLow = 0;
            for (int i = 0; i < rows.count(); i++) {
                if (!rows.isNull(i)) {
                    long word = 2 * (node.offset() + rows.row(i));
                    words[i] = stored.getAtIndex(JAVA_LONG_UNALIGNED, word);
                    beyondLow |= stored.getAtIndex(JAVA_LONG_UNALIGNED, word + 1) ^ (words[i] >> 63);
                }
            }
            small = beyondLow == 0;
        }

        @Override
        public BigDecimal get(int i) {
            requirePresent(i);
            return small ? BigDecimal.valueOf(words[i], scale) : Numbers.decimal(rows.node(), rows.row(i));
        }
    }
}
