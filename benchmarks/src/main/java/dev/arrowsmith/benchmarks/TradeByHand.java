package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.Outgoing.BLOCK;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** {@link Trade}, written by hand on FFM. An instance is one export. It refuses text that is not ASCII, which it finds a block at a time. */
final class TradeByHand {
    private static final int MAX_BLOCK_CHARS = 16 * BLOCK;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final Double NO_FEE = 0.0;

    private static final MemorySegment SCHEMA = TradeArrow.export(List.of()).schemaStruct();

    private final Outgoing out = new Outgoing(SCHEMA);
    private final MemorySegment id;
    private final MemorySegment price;
    private final MemorySegment quantity;
    private final MemorySegment symbolEnds;
    private final MemorySegment symbolBytes;
    private final MemorySegment at;
    private final MemorySegment fee;
    private final MemorySegment hasFee;

    private final long[] ids = new long[BLOCK];
    private final double[] prices = new double[BLOCK];
    private final int[] quantities = new int[BLOCK];
    private final int[] ends = new int[BLOCK];
    private final long[] ticks = new long[BLOCK];
    private final double[] fees = new double[BLOCK];
    private final long[] present = new long[BLOCK / Long.SIZE];
    private final StringBuilder symbols = new StringBuilder(MAX_BLOCK_CHARS);
    private final CharBuffer chars = CharBuffer.allocate(MAX_BLOCK_CHARS);
    private final ByteBuffer bytes = ByteBuffer.allocate(MAX_BLOCK_CHARS);
    private final CharsetEncoder encoder = UTF_8.newEncoder();

    TradeByHand(long rows, long textBytes) {
        id = out.buffer(rows * Long.BYTES);
        price = out.buffer(rows * Double.BYTES);
        quantity = out.buffer(rows * Integer.BYTES);
        symbolEnds = out.offsets(rows);
        symbolBytes = out.buffer(textBytes);
        at = out.buffer(rows * Long.BYTES);
        fee = out.buffer(rows * Double.BYTES);
        hasFee = out.buffer(Math.ceilDiv(rows, BLOCK) * BLOCK / Byte.SIZE);
    }

    Outgoing export(List<Trade> trades) {
        int rows = trades.size();
        int withFee = 0;
        int textEnd = 0;
        for (int from = 0; from < rows; from += BLOCK) {
            int count = Math.min(BLOCK, rows - from);
            gather(trades, from, count, textEnd);
            withFee += store(from, count);
            textEnd += flushSymbols(textEnd);
        }
        return out.batch(
                rows,
                out.plain(rows, id),
                out.plain(rows, price),
                out.plain(rows, quantity),
                out.array(rows, 0, List.of(MemorySegment.NULL, symbolEnds, symbolBytes)),
                out.plain(rows, at),
                out.array(rows, rows - withFee, List.of(hasFee, fee)));
    }

    private void gather(List<Trade> trades, int from, int count, int textStart) {
        long word = 0;
        for (int i = 0; i < count; i++) {
            Trade trade = trades.get(from + i);
            ids[i] = trade.id();
            prices[i] = trade.price();
            quantities[i] = (int) Objects.checkIndex(trade.quantity(), 1L << Integer.SIZE);
            symbols.append(Objects.requireNonNull(trade.symbol()));
            ends[i] = textStart + symbols.length();
            Instant time = trade.at();
            ticks[i] = Math.addExact(Math.multiplyExact(time.getEpochSecond(), NANOS_PER_SECOND), time.getNano());
            Double boxed = trade.fee();
            fees[i] = boxed == null ? NO_FEE : boxed;
            word = (word & ((1L << i) - 1)) | (boxed == null ? 0L : 1L) << i;
            present[i >> 6] = word;
        }
    }

    /** Copies the block's numbers, and returns how many of its rows have a fee. */
    private int store(int from, int count) {
        MemorySegment.copy(ids, 0, id, JAVA_LONG, (long) from * Long.BYTES, count);
        MemorySegment.copy(prices, 0, price, JAVA_DOUBLE, (long) from * Double.BYTES, count);
        MemorySegment.copy(quantities, 0, quantity, JAVA_INT, (long) from * Integer.BYTES, count);
        MemorySegment.copy(ends, 0, symbolEnds, JAVA_INT, (from + 1L) * Integer.BYTES, count);
        MemorySegment.copy(ticks, 0, at, JAVA_LONG, (long) from * Long.BYTES, count);
        MemorySegment.copy(fees, 0, fee, JAVA_DOUBLE, (long) from * Double.BYTES, count);
        int withFee = 0;
        for (int word = 0; word * Long.SIZE < count; word++) {
            hasFee.setAtIndex(JAVA_LONG, (long) from / Long.SIZE + word, present[word]);
            withFee += Long.bitCount(present[word]);
        }
        return withFee;
    }

    private int flushSymbols(int textStart) {
        int length = symbols.length();
        symbols.getChars(0, length, chars.array(), 0);
        symbols.setLength(0);
        if (!encoder.reset()
                        .encode(chars.clear().limit(length), bytes.clear(), true)
                        .isUnderflow()
                || bytes.position() != length) {
            throw new IllegalArgumentException("not ASCII");
        }
        MemorySegment.copy(bytes.array(), 0, symbolBytes, JAVA_BYTE, textStart, length);
        return length;
    }

    static List<Trade> read(Incoming batch) {
        MemorySegment id = batch.child(0, "id", "l").values(Long.BYTES);
        MemorySegment price = batch.child(1, "px", "g").values(Double.BYTES);
        MemorySegment quantity = batch.child(2, "quantity", "I").values(Integer.BYTES);
        Incoming symbol = batch.child(3, "symbol", "u");
        MemorySegment at = batch.child(4, "at", "tsn:UTC").values(Long.BYTES);
        Incoming fee = batch.nullableChild(5, "fee", "g");
        MemorySegment symbolEnds = symbol.offsets();
        MemorySegment symbolBytes = symbol.bytes();
        MemorySegment hasFee = fee.validity();
        MemorySegment feeValues = fee.values(Double.BYTES);
        int rows = batch.length();
        List<Trade> trades = new ArrayList<>(rows);
        long[] ids = new long[BLOCK];
        double[] prices = new double[BLOCK];
        int[] quantities = new int[BLOCK];
        int[] ends = new int[BLOCK + 1];
        long[] ticks = new long[BLOCK];
        double[] fees = new double[BLOCK];
        byte[] present = new byte[BLOCK / Byte.SIZE];
        for (int from = 0; from < rows; from += BLOCK) {
            int count = Math.min(BLOCK, rows - from);
            MemorySegment.copy(id, JAVA_LONG, (long) from * Long.BYTES, ids, 0, count);
            MemorySegment.copy(price, JAVA_DOUBLE, (long) from * Double.BYTES, prices, 0, count);
            MemorySegment.copy(quantity, JAVA_INT, (long) from * Integer.BYTES, quantities, 0, count);
            MemorySegment.copy(symbolEnds, JAVA_INT, (long) from * Integer.BYTES, ends, 0, count + 1);
            MemorySegment.copy(at, JAVA_LONG, (long) from * Long.BYTES, ticks, 0, count);
            MemorySegment.copy(feeValues, JAVA_DOUBLE, (long) from * Double.BYTES, fees, 0, count);
            MemorySegment.copy(hasFee, JAVA_BYTE, from / Byte.SIZE, present, 0, Math.ceilDiv(count, Byte.SIZE));
            int base = ends[0];
            String symbols = ascii(symbolBytes.asSlice(base, ends[count] - base));
            for (int i = 0; i < count; i++) {
                trades.add(new Trade(
                        ids[i],
                        prices[i],
                        Integer.toUnsignedLong(quantities[i]),
                        symbols.substring(ends[i] - base, ends[i + 1] - base),
                        Instant.ofEpochSecond(0, ticks[i]),
                        (present[i >> 3] >> (i & 7) & 1) == 0 ? null : fees[i]));
            }
        }
        return trades;
    }

    /** A byte that is not ASCII shortens the text, or becomes a replacement character. */
    private static String ascii(MemorySegment bytes) {
        String text = new String(bytes.toArray(JAVA_BYTE), UTF_8);
        if (text.length() != bytes.byteSize() || text.indexOf('\uFFFD') >= 0) {
            throw new IllegalArgumentException("not ASCII");
        }
        return text;
    }
}
