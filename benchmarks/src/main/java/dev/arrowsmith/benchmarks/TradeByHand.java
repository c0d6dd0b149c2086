package dev.arrowsmith.benchmarks;

import static dev.arrowsmith.benchmarks.Outgoing.buffer;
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

/** {@link Trade}, written by hand on FFM. It refuses text that is not ASCII, which it finds a block at a time. */
final class TradeByHand {
    /** The rows of one word of the validity bitmap. */
    private static final int BLOCK = Long.SIZE;

    private static final int READ_BLOCK = 1024;
    private static final int MAX_BLOCK_CHARS = 4096;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final Double NO_FEE = 0.0;

    private final Outgoing out = new Outgoing(TradeArrow.export(List.of()));
    private final MemorySegment id;
    private final MemorySegment price;
    private final MemorySegment quantity;
    private final MemorySegment symbolEnds;
    private final MemorySegment symbolBytes;
    private final MemorySegment at;
    private final MemorySegment fee;
    private final MemorySegment hasFee;

    private final StringBuilder symbols = new StringBuilder(MAX_BLOCK_CHARS);
    private final CharBuffer chars = CharBuffer.allocate(MAX_BLOCK_CHARS);
    private final ByteBuffer bytes = ByteBuffer.allocate(MAX_BLOCK_CHARS);
    private final CharsetEncoder encoder = UTF_8.newEncoder();

    TradeByHand(long rows, long textBytes) {
        id = buffer(rows * Long.BYTES);
        price = buffer(rows * Double.BYTES);
        quantity = buffer(rows * Integer.BYTES);
        symbolEnds = buffer((rows + 1) * Integer.BYTES);
        symbolBytes = buffer(textBytes);
        at = buffer(rows * Long.BYTES);
        fee = buffer(rows * Double.BYTES);
        hasFee = buffer(Math.ceilDiv(rows, BLOCK) * Long.BYTES);
    }

    Outgoing export(List<Trade> trades) {
        int rows = trades.size();
        int fees = 0;
        int textEnd = 0;
        for (int from = 0; from < rows; from += BLOCK) {
            long present = fill(trades, from, Math.min(rows, from + BLOCK), textEnd);
            hasFee.setAtIndex(JAVA_LONG, from / BLOCK, present);
            fees += Long.bitCount(present);
            textEnd += flushSymbols(textEnd);
        }
        return out.batch(
                rows,
                out.plain(rows, id),
                out.plain(rows, price),
                out.plain(rows, quantity),
                out.array(rows, 0, List.of(MemorySegment.NULL, symbolEnds, symbolBytes)),
                out.plain(rows, at),
                out.array(rows, rows - fees, List.of(hasFee, fee)));
    }

    /** Writes a block, and returns a bit for each row that has a fee. */
    private long fill(List<Trade> trades, int from, int to, int textStart) {
        long present = 0;
        for (int i = from; i < to; i++) {
            Trade trade = trades.get(i);
            id.setAtIndex(JAVA_LONG, i, trade.id());
            price.setAtIndex(JAVA_DOUBLE, i, trade.price());
            quantity.setAtIndex(JAVA_INT, i, (int) Objects.checkIndex(trade.quantity(), 1L << Integer.SIZE));
            symbols.append(Objects.requireNonNull(trade.symbol()));
            symbolEnds.setAtIndex(JAVA_INT, i + 1L, textStart + symbols.length());
            Instant time = trade.at();
            at.setAtIndex(
                    JAVA_LONG,
                    i,
                    Math.addExact(Math.multiplyExact(time.getEpochSecond(), NANOS_PER_SECOND), time.getNano()));
            Double boxed = trade.fee();
            fee.setAtIndex(JAVA_DOUBLE, i, boxed == null ? NO_FEE : boxed);
            present |= (boxed == null ? 0L : 1L) << i;
        }
        return present;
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
        Reader reader = new Reader(
                id, price, quantity, symbol.offsets(), symbol.bytes(), at, fee.validity(), fee.values(Double.BYTES));
        int rows = batch.length();
        List<Trade> trades = new ArrayList<>(rows);
        for (int from = 0; from < rows; from += READ_BLOCK) {
            reader.read(from, Math.min(rows, from + READ_BLOCK), trades);
        }
        return trades;
    }

    private record Reader(
            MemorySegment id,
            MemorySegment price,
            MemorySegment quantity,
            MemorySegment symbolEnds,
            MemorySegment symbolBytes,
            MemorySegment at,
            MemorySegment hasFee,
            MemorySegment fee) {
        void read(int from, int to, List<Trade> trades) {
            int base = symbolEnds.getAtIndex(JAVA_INT, from);
            String symbols = ascii(symbolBytes.asSlice(base, symbolEnds.getAtIndex(JAVA_INT, to) - base));
            for (int i = from, start = 0; i < to; i++) {
                int end = symbolEnds.getAtIndex(JAVA_INT, i + 1L) - base;
                trades.add(new Trade(
                        id.getAtIndex(JAVA_LONG, i),
                        price.getAtIndex(JAVA_DOUBLE, i),
                        Integer.toUnsignedLong(quantity.getAtIndex(JAVA_INT, i)),
                        symbols.substring(start, end),
                        Instant.ofEpochSecond(0, at.getAtIndex(JAVA_LONG, i)),
                        (hasFee.get(JAVA_BYTE, i >> 3) >> (i & 7) & 1) == 0 ? null : fee.getAtIndex(JAVA_DOUBLE, i)));
                start = end;
            }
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
}
