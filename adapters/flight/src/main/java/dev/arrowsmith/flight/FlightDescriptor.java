package dev.arrowsmith.flight;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names a flight, by a path or by a command that only its service understands. */
public sealed interface FlightDescriptor {
    /** Returns a path. A flight's plain name is a path of one part. */
    static FlightDescriptor path(String... parts) {
        return new OfPath(List.of(parts));
    }

    /** Returns a command, such as the UTF-8 bytes of a query. */
    static FlightDescriptor command(byte[] bytes) {
        return new OfCommand(bytes);
    }

    /** A path, which need not be that of any file. */
    record OfPath(List<String> parts) implements FlightDescriptor {
        /** Copies the parts. */
        public OfPath {
            parts = List.copyOf(parts);
        }
    }

    /** A command. It is equal to another of the same bytes. */
    @SuppressWarnings("ArrayRecordComponent") // It is copied, and compared by content.
    record OfCommand(byte[] bytes) implements FlightDescriptor {
        /** Copies the bytes. */
        public OfCommand {
            bytes = bytes.clone();
        }

        /** Returns a copy of the bytes. */
        @Override
        public byte[] bytes() {
            return bytes.clone();
        }

        @Override
        @SuppressWarnings("exports")
        public boolean equals(@Nullable Object other) {
            return other instanceof OfCommand command && Arrays.equals(bytes, command.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public String toString() {
            return "OfCommand[" + bytes.length + " bytes]";
        }
    }
}
