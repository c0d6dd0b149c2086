/** Serves and calls Arrow Flight, on grpc-java. */
// gRPC and protobuf have fixed module names, but no descriptors.
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"})
module dev.arrowsmith.flight {
    requires transitive dev.arrowsmith;
    requires transitive dev.arrowsmith.ipc;
    requires transitive io.grpc;
    requires com.google.protobuf;
    requires static org.jspecify;

    exports dev.arrowsmith.flight;
}
