/** Moves Java records, arrays and strings to and from any Apache Arrow system in the same process. */
@SuppressWarnings("module") // The adapters are built after this module.
module dev.arrowsmith {
    // Not transitive, or users would need it to compile. Members that show it suppress the "exports" warning.
    requires static org.jspecify;

    exports dev.arrowsmith;
    exports dev.arrowsmith.array;
    exports dev.arrowsmith.column;
    exports dev.arrowsmith.spi;
    exports dev.arrowsmith.spi.codec;

    // Our own adapters, which are released with the runtime, build and read arrays by a schema known at run time.
    exports dev.arrowsmith.internal.error to
            dev.arrowsmith.adbc,
            dev.arrowsmith.arrowjava,
            dev.arrowsmith.flight,
            dev.arrowsmith.ipc,
            dev.arrowsmith.parquet,
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.memory to
            dev.arrowsmith.adbc,
            dev.arrowsmith.arrowjava,
            dev.arrowsmith.flight,
            dev.arrowsmith.ipc,
            dev.arrowsmith.parquet,
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.schema to
            dev.arrowsmith.adbc,
            dev.arrowsmith.arrowjava,
            dev.arrowsmith.flight,
            dev.arrowsmith.ipc,
            dev.arrowsmith.parquet,
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.abi to
            dev.arrowsmith.adbc,
            dev.arrowsmith.arrowjava,
            dev.arrowsmith.flight,
            dev.arrowsmith.ipc,
            dev.arrowsmith.parquet,
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.node to
            dev.arrowsmith.adbc,
            dev.arrowsmith.arrowjava,
            dev.arrowsmith.flight,
            dev.arrowsmith.ipc,
            dev.arrowsmith.parquet,
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.convert to
            dev.arrowsmith.adbc,
            dev.arrowsmith.arrowjava,
            dev.arrowsmith.ipc,
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.data to
            dev.arrowsmith.adbc,
            dev.arrowsmith.arrowjava,
            dev.arrowsmith.ipc,
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.stream to
            dev.arrowsmith.adbc,
            dev.arrowsmith.arrowjava,
            dev.arrowsmith.flight,
            dev.arrowsmith.ipc,
            dev.arrowsmith.parquet,
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.record to
            dev.arrowsmith.spark;
    exports dev.arrowsmith.internal.sink to
            dev.arrowsmith.ipc,
            dev.arrowsmith.parquet;
}
