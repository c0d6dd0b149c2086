/** Reads and writes the Arrow IPC file and stream formats. */
@SuppressWarnings("requires-automatic") // lz4-java has a fixed module name, but no descriptor.
module dev.arrowsmith.ipc {
    requires transitive dev.arrowsmith;
    requires org.apache.arrow.format;
    requires org.lz4.java;
    requires static com.github.luben.zstd_jni;
    requires static org.jspecify;

    exports dev.arrowsmith.ipc;
}
