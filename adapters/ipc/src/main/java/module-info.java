/** Reads and writes the Arrow IPC file and stream formats. */
// lz4-java has a fixed module name, but no descriptor. The adapters that share our formats are built after this one.
@SuppressWarnings({"requires-automatic", "module"})
module dev.arrowsmith.ipc {
    requires transitive dev.arrowsmith;
    requires org.apache.arrow.format;
    requires org.lz4.java;
    requires com.github.luben.zstd_jni;
    requires static org.jspecify;

    exports dev.arrowsmith.ipc;
    exports dev.arrowsmith.ipc.internal.compress to
            dev.arrowsmith.flight;
    exports dev.arrowsmith.ipc.internal.format to
            dev.arrowsmith.flight,
            dev.arrowsmith.parquet;
    exports dev.arrowsmith.ipc.internal.read to
            dev.arrowsmith.flight;
    exports dev.arrowsmith.ipc.internal.write to
            dev.arrowsmith.flight;
}
