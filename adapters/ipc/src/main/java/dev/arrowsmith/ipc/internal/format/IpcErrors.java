package dev.arrowsmith.ipc.internal.format;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The errors that concern the bytes as a whole. */
public final class IpcErrors {
    private IpcErrors() {}

    public static ArrowException truncated(String problem) {
        return new ArrowException(Code.LAYOUT, "Truncated Arrow IPC data: " + problem);
    }

    public static ArrowException truncated(String what, long expected, long found) {
        return truncated(what + " needs " + expected + " bytes, but only " + found + " follow");
    }

    public static ArrowException malformed(String problem) {
        return new ArrowException(Code.LAYOUT, "Malformed Arrow IPC data: " + problem);
    }

    public static ArrowException inColumn(Code code, String path, String problem) {
        return Failures.at(code, path, Failures.NO_ROW, problem);
    }

    public static UncheckedIOException io(String action, IOException cause) {
        return new UncheckedIOException("Cannot " + action + ": " + cause, cause);
    }
}
