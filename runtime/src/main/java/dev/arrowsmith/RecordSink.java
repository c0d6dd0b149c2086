package dev.arrowsmith;

/**
 * Takes rows as they come, and writes them to a file, a folder or a stream in bounded memory.
 *
 * {@snippet :
 * try (RecordSink<Trade> out = Parquet.writer(path, TradeArrow.CODEC)) {
 *     out.add(trade);
 *     out.finish();
 * }
 * }
 *
 * <p>Only {@link #finish()} completes the output, so a block that fails leaves nothing that looks complete. If the
 * output itself fails, the sink aborts, and later calls throw {@code STATE}. Any thread may use a sink, and calls take
 * turns.
 *
 * @param <T> the record
 */
public interface RecordSink<T> extends AutoCloseable {
    /** Appends a row. One that cannot be exported is dropped with its exception, and the sink goes on. */
    void add(T row);

    /** Appends rows, up to the first that fails. */
    void addAll(Iterable<? extends T> rows);

    /** Hands the rows so far on: as a batch, a row group, or a folder's finished files. */
    void flush();

    /** Completes the output, and returns its number of rows. Only now does a file appear, whole. */
    long finish();

    /** Gives the output up. It does nothing once the sink has finished or aborted. */
    void abort();

    /**
     * Does nothing after {@link #finish()} or {@link #abort()}.
     *
     * @throws ArrowException {@code STATE}, after aborting, if neither was called
     */
    @Override
    void close();
}
