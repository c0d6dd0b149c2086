package dev.arrowsmith.streams;

import static dev.arrowsmith.kit.Probes.POINT;
import static dev.arrowsmith.kit.Probes.UINT32_VALUE;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.kit.Exported;
import dev.arrowsmith.kit.Probes;
import dev.arrowsmith.kit.Probes.Dot;
import dev.arrowsmith.kit.Probes.Label;
import dev.arrowsmith.kit.Probes.Pin;
import dev.arrowsmith.kit.Probes.Point;
import dev.arrowsmith.kit.Probes.Shape;
import dev.arrowsmith.kit.Probes_LocatedArrow;
import dev.arrowsmith.kit.Probes_WideUInt32Arrow;
import dev.arrowsmith.testing.RawText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@NullMarked
class WriterTest {
    private static final String BROKEN = "\uD83D";

    /** Every layout. The text of any one column can be made to fail, after all before it are written. */
    record Row(
            boolean flag,
            @Nullable Long boxed,
            @Nullable String text,

            @ArrowColumn(kind = ArrowKind.UTF8_VIEW) @Nullable
            String view,

            @ArrowColumn(dictionary = true) @Nullable String word,
            byte[] bytes,
            @ArrowColumn(kind = ArrowKind.UTF8_VIEW) List<@Nullable String> views,
            @ArrowColumn(dictionary = true) List<List<@Nullable String>> words,
            @ArrowColumn(shape = 2) @Nullable String @Nullable [] pair,
            Map<String, @Nullable String> map,
            @Nullable Shape struct,
            @ArrowColumn(kind = ArrowKind.DENSE_UNION) List<@Nullable Shape> dense,
            @ArrowColumn(kind = ArrowKind.SPARSE_UNION) List<@Nullable Shape> sparse,
            @Nullable String last) {}

    @Test
    void addAndAddValuesGiveTheSameBatch() {
        try (Probes_LocatedArrow.Writer writer = Probes_LocatedArrow.writer()) {
            writer.add(new Probes.Located(new Point(1, "a")));
            writer.addValues(null);
            writer.addValues(new Point(2, "b"));
            assertThat(writer.size()).isEqualTo(3);
            assertThat(POINT.read(writer.export())).containsExactly(new Point(1, "a"), null, new Point(2, "b"));
            assertFails(Code.STATE, () -> writer.addValues(null), "closed");
            assertFails(Code.STATE, writer::export, "closed");
        }
        assertThat(POINT.read(Probes_LocatedArrow.writer().export())).isEmpty();
    }

    @Test
    void aFailedAddValuesIsDroppedToo() {
        try (Probes_WideUInt32Arrow.Writer writer = Probes_WideUInt32Arrow.writer()) {
            writer.addValues(1);
            assertFails(Code.VALUE, () -> writer.addValues(-1), "row 1");
            assertThat(writer.size()).isOne();
            assertThat(UINT32_VALUE.read(writer.export())).containsExactly(1L);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void aFailedRowLeavesNoTraceInAnyLayout(int seed) {
        Random random = new Random(seed);
        List<Row> kept = new ArrayList<>();
        int attempts = seed * seed * 8;
        try (WriterTest_RowArrow.Writer writer = WriterTest_RowArrow.writer()) {
            for (int i = 0; i < attempts; i++) {
                Texts texts = new Texts(random, i > attempts / 2 && seed % 2 == 0 ? "ä" : "a");
                Row row = row(random, texts);
                if (texts.broken) {
                    assertFails(Code.VALUE, () -> writer.add(row), "row " + kept.size() + ":");
                } else {
                    writer.add(row);
                    kept.add(row);
                }
                assertThat(writer.size()).isEqualTo(kept.size());
            }
            try (ArrowData batch = writer.export()) {
                assertThat(kept).hasSizeBetween(1, attempts - 1);
                assertThat(RawText.columns(batch)).isEqualTo(Exported.text(WriterTest_RowArrow.CODEC, kept));
            }
        }
    }

    private static Row row(Random random, Texts texts) {
        Supplier<@Nullable String> text = () -> random.nextInt(4) == 0 ? null : texts.get();
        Supplier<@Nullable Shape> shape = () -> switch (random.nextInt(4)) {
            case 0 -> null;
            case 1 -> new Dot();
            case 2 -> new Label(texts.get(), 1);
            default -> new Pin(new Point(2, texts.get()));
        };
        return new Row(
                random.nextBoolean(),
                random.nextBoolean() ? null : random.nextLong(),
                text.get(),
                text.get(),
                text.get(),
                new byte[random.nextInt(3)],
                some(random, text),
                some(random, () -> some(random, text)),
                random.nextBoolean() ? null : new String[] {text.get(), text.get()},
                Collections.singletonMap(texts.get(), text.get()),
                shape.get(),
                some(random, shape),
                some(random, shape),
                text.get());
    }

    private static <T> List<T> some(Random random, Supplier<T> element) {
        return Stream.generate(element).limit(random.nextInt(4)).toList();
    }

    /** Gives short and long texts, and now and then one that cannot be exported. */
    private static final class Texts {
        private final Random random;
        private final String letter;
        boolean broken;

        Texts(Random random, String letter) {
            this.random = random;
            this.letter = letter;
        }

        String get() {
            if (random.nextInt(25) == 0) {
                broken = true;
                return BROKEN;
            }
            return letter.repeat(random.nextInt(20) == 0 ? 300 : random.nextInt(30)) + random.nextInt(50);
        }
    }
}
