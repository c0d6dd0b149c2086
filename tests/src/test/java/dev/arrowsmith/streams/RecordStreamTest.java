package dev.arrowsmith.streams;

import static dev.arrowsmith.kit.Probes.LONG;
import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static dev.arrowsmith.testing.RawArrays.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arrowsmith.ArrowCodec;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.kit.Probe;
import dev.arrowsmith.kit.Probes;
import dev.arrowsmith.kit.Probes_DayArrow;
import dev.arrowsmith.kit.Probes_Int64Arrow;
import dev.arrowsmith.kit.Probes_RequiredTextArrow;
import dev.arrowsmith.testing.Abi;
import dev.arrowsmith.testing.RawStream;
import dev.arrowsmith.testing.ReleasedOnce;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(ReleasedOnce.class)
class RecordStreamTest {
    private final ArrowCodec<Probes.Int64> codec = Probes_Int64Arrow.CODEC;
    private final AtomicInteger made = new AtomicInteger();
    private final AtomicInteger closes = new AtomicInteger();
    private final Stream<Probes.Int64> endless =
            Stream.generate(() -> new Probes.Int64(made.getAndIncrement())).onClose(closes::incrementAndGet);
    private final RawStream producer =
            RawStream.of(Probe.batch(numbers("l", 1, 2)), Probe.batch(numbers("l")), Probe.batch(numbers("l", 3)));

    @Test
    void exportIsLazyAndItsReleaseClosesTheSource() {
        try (ArrowStream stream = codec.exportStream(endless, 3)) {
            assertThat(stream.field()).isEqualTo(codec.field());
            assertThat(made).hasValue(0);
            assertThat(LONG.read(stream.next())).containsExactly(0L, 1L, 2L);
            assertThat(made).hasValue(3);
            assertThat(closes).hasValue(0);
        }
        assertThat(closes).hasValue(1);
    }

    @Test
    void batchesHaveTheSizeThatWasAskedFor() {
        List<Probes.Int64> rows = Collections.nCopies(8193, new Probes.Int64(1));
        assertThat(lengths(codec.exportStream(rows))).containsExactly(8192L, 1L);
        assertThat(lengths(codec.exportStream(rows.subList(0, 4), 2))).containsExactly(2L, 2L);
        assertThat(lengths(codec.exportStream(rows, Integer.MAX_VALUE))).containsExactly(8193L);
        assertThat(lengths(codec.exportStream(List.of()))).isEmpty();
        assertThatThrownBy(() -> codec.exportStream(rows, 0)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void aBadRowFailsTheStreamForGoodAndIsNumberedFromItsStart() {
        MemorySegment out = Arena.ofAuto().allocate(Abi.ARRAY_SIZE, 8);
        List<Probes.RequiredText> rows = Stream.of("a", "b", "c", null, "e")
                .map(Probes.RequiredText::new)
                .toList();
        ArrowStream stream = Probes_RequiredTextArrow.exportStream(rows, 2);
        stream.next().close();
        for (int call = 0; call < 2; call++) {
            assertThat(Abi.getNext(stream.address(), out.fill((byte) -1).address()))
                    .isEqualTo(22);
            assertThat(Abi.getLastError(stream.address())).contains("Column 'v', row 3");
        }
        assertFails(Code.NULL, stream::close, "row 3");
    }

    @Test
    void importIsLazyAndReleasesAtItsEnd() {
        Iterator<Probes.Int64> rows = codec.importStream(producer.toStream()).iterator();
        assertThat(producer.pulls()).isZero();
        assertThat(rows.next().v()).isOne();
        assertThat(rows.next().v()).isEqualTo(2);
        assertThat(producer.pulls()).isOne();
        assertThat(rows).toIterable().containsExactly(new Probes.Int64(3));
        assertThat(producer.releases()).isOne();
    }

    @Test
    void importReleasesOnClose() {
        try (Stream<Probes.Int64> rows = codec.importStream(codec.exportStream(endless))) {
            assertThat(rows.skip(10_000).findFirst()).contains(new Probes.Int64(10_000));
        }
        assertThat(closes).hasValue(1);
        codec.importStream(producer.toStream()).close();
        assertThat(producer.releases()).isOne();
    }

    @Test
    void importReleasesOnAnyError() {
        assertFails(
                Code.TYPE,
                () -> Probes_DayArrow.importStream(producer.toStream()).toList());
        assertThatThrownBy(() -> codec.importStream(
                                RawStream.of(Probe.batch(numbers("l", 1))).toStream())
                        .forEach(row -> {
                            throw new ArithmeticException();
                        }))
                .isInstanceOf(ArithmeticException.class);
        assertFails(
                Code.STREAM,
                () -> LONG.read(RawStream.of(Probe.batch(numbers("l", 1)))
                        .thenFails(5, null)
                        .toStream()),
                "code 5");
        assertThat(ReleasedOnce.unreleased()).isZero();
    }

    @Test
    void aFailureInAParallelStreamReleasesTheSource() {
        Stream<Probes.Int64> rows = codec.importStream(codec.exportStream(endless.limit(1_000_000)));
        assertThatThrownBy(() -> rows.parallel().forEach(row -> {
                    if (row.v() == 5) {
                        throw new ArithmeticException();
                    }
                }))
                .isInstanceOf(ArithmeticException.class);
        assertThat(closes).hasValue(1);
    }

    private static List<Long> lengths(ArrowStream stream) {
        List<Long> lengths = new ArrayList<>();
        try (stream) {
            for (ArrowData batch = stream.next(); batch != null; batch = stream.next()) {
                lengths.add(batch.length());
                batch.close();
            }
        }
        return lengths;
    }
}
