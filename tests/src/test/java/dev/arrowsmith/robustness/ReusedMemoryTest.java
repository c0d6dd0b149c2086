package dev.arrowsmith.robustness;

import static dev.arrowsmith.testing.ArrowAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.ArrowKind;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.ArrowTable;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.array.BoolRank1;
import dev.arrowsmith.array.BoolRank2;
import dev.arrowsmith.array.Int64Rank1;
import dev.arrowsmith.array.Int64Rank2;
import dev.arrowsmith.array.Int8Rank1;
import dev.arrowsmith.column.BatchBuilder;
import dev.arrowsmith.column.StructBuilder;
import dev.arrowsmith.internal.memory.Allocator;
import dev.arrowsmith.internal.memory.Block;
import dev.arrowsmith.internal.memory.Memory;
import dev.arrowsmith.testing.Abi;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An export into memory that held something else is byte for byte the same, and zero wherever it holds no value. */
class ReusedMemoryTest {
    private static final int PADDING = 64;

    record Binaries(
            @ArrowColumn byte[] plain,
            @ArrowColumn(kind = ArrowKind.BINARY_VIEW) byte[] view,
            @ArrowColumn(shape = 3) byte[] fixed,
            boolean[] flags,
            Period period) {}

    record Inner(long number, @Nullable Short boxed) {}

    record Numbers(
            boolean flag,
            @ArrowColumn(kind = ArrowKind.FLOAT16) float half,
            double real,
            Inner inner,
            @ArrowColumn(kind = ArrowKind.INT8) int small) {}

    record Point(double x) {}

    @ArrowRecord
    record Holder(@Nullable Point point, @Nullable Numbers numbers) {}

    @ArrowTable
    record Table(boolean[] flags, Integer[] numbers) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 9, 70, 2500})
    void records(int rows) {
        List<Order> orders = Order.samples(rows);
        assertClean(() -> OrderArrow.export(orders));
        assertClean(() -> OrderArrow.exportStream(orders, 1 + rows / 3).readAll());
        assertClean(() -> ReusedMemoryTest_BinariesArrow.export(IntStream.range(0, rows)
                .mapToObj(i -> i % 3 == 1
                        ? new Binaries(null, null, null, null, null)
                        : new Binaries(
                                new byte[i % 5], new byte[i % 20], new byte[3], new boolean[i % 11], Period.ofDays(i)))
                .toList()));
        assertClean(() -> ReusedMemoryTest_TableArrow.export(new Table(new boolean[rows], new Integer[rows])));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 9, 70, 20_001})
    void arraysAndStringColumns(int rows) {
        long[] values = LongStream.rangeClosed(1, rows).toArray();
        boolean[] ones = new boolean[rows];
        Arrays.fill(ones, true);
        assertClean(() -> Int64Rank1.export(values, new boolean[rows]));
        assertClean(() -> BoolRank1.export(ones));
        assertClean(() ->
                BoolRank2.export(new boolean[][] {ones, ones, ones}, new boolean[][] {ones, new boolean[rows], ones}));
        assertClean(() -> Int64Rank2.exportTensor(new long[][] {values}));
        assertClean(() -> BoolRank1.writer(rows).export());
        assertClean(() -> {
            try (Int8Rank1.Writer writer = Int8Rank1.writer(rows + 1)) {
                writer.setNull(rows);
                writer.segment().fill((byte) 7);
                return writer.export();
            }
        });
        assertClean(() -> {
            try (StringColumn column = StringColumn.of(Collections.nCopies(rows + 2, "secret"))) {
                column.setNull(1);
                column.remove(0);
                return column.export();
            }
        });
    }

    @Test
    void aRowThatFailedLeavesNoTrace() {
        List<Order> orders = Order.samples(30);
        Order good = orders.get(20);
        Order bad = new Order(
                99,
                true,
                "größe",
                "n".repeat(50),
                "elsewhere",
                good.at(),
                1,
                good.legs(),
                good.tags(),
                good.key(),
                good.shape(),
                good.dense(),
                good.sparse(),
                List.of(List.of(1, 2), List.of(3)));
        try (OrderArrow.Writer writer = OrderArrow.writer()) {
            for (Order order : orders) {
                writer.add(order);
                assertFails(Code.SHAPE, () -> writer.add(bad));
            }
            assertThat(dump(writer.export())).isEqualTo(dump(OrderArrow.export(orders)));
        }
    }

    /** Generated code neither counts its numbers nor hides each, so a {@code BatchBuilder}, which does, is the model. */
    @Test
    void numbersWithinANullAreZeroInEveryBlockAndAfterARowThatFailed() {
        Random random = new Random(1);
        Holder bad = new Holder(new Point(7), new Numbers(true, 7, 7, new Inner(7, (short) 7), Byte.MAX_VALUE + 1));
        List<Holder> rows = new ArrayList<>();
        try (ReusedMemoryTest_HolderArrow.Writer writer = ReusedMemoryTest_HolderArrow.writer();
                BatchBuilder model = BatchBuilder.of(ReusedMemoryTest_HolderArrow.field())) {
            StructBuilder numbers = model.column("numbers").asStruct();
            for (int row = 1; row <= 3000; row++) {
                Holder holder = new Holder(
                        random.nextBoolean() ? null : new Point(row),
                        random.nextInt(3) == 0 ? null : new Numbers(true, 2, row, new Inner(row, null), 3));
                rows.add(holder);
                writer.add(holder);
                int i = model.next();
                if (holder.point() != null) {
                    model.column("point").asStruct().column("x").set(i, row);
                }
                if (holder.numbers() != null) {
                    numbers.column("flag").set(i, true);
                    numbers.column("half").set(i, 2);
                    numbers.column("real").set(i, row);
                    numbers.column("inner").asStruct().column("number").set(i, row);
                    numbers.column("small").set(i, 3);
                }
                if (random.nextInt(20) == 0) {
                    assertFails(Code.VALUE, () -> writer.add(bad));
                }
            }
            List<String> expected = dump(model.export());
            assertThat(dump(writer.export())).isEqualTo(expected);
            assertThat(dump(ReusedMemoryTest_HolderArrow.export(rows))).isEqualTo(expected);
        }
    }

    private static void assertClean(Supplier<ArrowData> export) {
        soil(0x55);
        List<String> first = dump(export.get());
        soil(0xAA);
        assertThat(dump(export.get())).isEqualTo(first);
    }

    /** Leaves a pattern in the blocks that the next allocations will get, from the cache or from the C library. */
    private static void soil(int pattern) {
        ArrowMemory.trim();
        List<Block> blocks = new ArrayList<>();
        for (long size = PADDING; size < 400_000; size += size / 2) {
            for (int i = 0; i < 24; i++) {
                blocks.add(Allocator.allocate(size));
                Memory.fill(blocks.getLast().address(), blocks.getLast().size(), pattern);
            }
        }
        blocks.forEach(Allocator::free);
        Block reused = Allocator.allocate(20_000);
        assertThat(Abi.bytes(reused.address(), 20_000)).containsOnly((byte) pattern);
        Allocator.free(reused);
    }

    /** Returns every buffer with its padding, after checking all that must be zero. */
    private static List<String> dump(ArrowData data) {
        try (data) {
            List<String> buffers = new ArrayList<>();
            for (Node node : Trial.node(data).tree()) {
                for (int i = 0; i < node.bufferCount(); i++) {
                    buffers.add(node.buffer(i) == 0 ? "NULL" : HexFormat.of().formatHex(checked(node, i)));
                }
            }
            return buffers;
        }
    }

    private static byte[] checked(Node node, int buffer) {
        Node.Form form = node.form();
        int used = (int) node.claimedBytes(buffer);
        byte[] bytes = Abi.bytes(node.buffer(buffer), (long) Math.ceilDiv(Math.max(used, 1), PADDING) * PADDING);
        BitSet bits = BitSet.valueOf(bytes);
        boolean bitmap = form == Node.Form.BITS || (buffer == 0 && form.hasBitmap());
        String place = "buffer " + buffer + " of " + node.name() + ", " + node.format();
        assertThat(node.buffer(buffer) % PADDING).as(place).isZero();
        assertThat((long) bits.length()).as(place).isLessThanOrEqualTo(bitmap ? node.length() : 8L * used);
        if (buffer == 1
                && node.nullCount() > 0
                && List.of(Node.Form.BITS, Node.Form.FIXED, Node.Form.VIEW).contains(form)) {
            int slot = bitmap ? 1 : 8 * node.width();
            BitSet valid = BitSet.valueOf(Abi.bytes(node.buffer(0), (long) node.claimedBytes(0)));
            assertThat(bits.stream().allMatch(bit -> valid.get(bit / slot)))
                    .as("null slots in " + place)
                    .isTrue();
        }
        return bytes;
    }
}
