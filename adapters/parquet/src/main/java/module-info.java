/** Reads and writes Parquet files and folders. */
@SuppressWarnings("requires-automatic") // Hardwood and snappy-java have no descriptor.
module dev.arrowsmith.parquet {
    requires transitive dev.arrowsmith;
    requires com.github.luben.zstd_jni;
    requires dev.arrowsmith.ipc;
    requires dev.hardwood.core;
    // Hardwood reports each page to it, and cannot say so itself.
    requires jdk.jfr;
    requires snappy.java;
    requires static org.jspecify;

    exports dev.arrowsmith.parquet;
}
