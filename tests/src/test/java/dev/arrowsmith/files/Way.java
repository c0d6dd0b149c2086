package dev.arrowsmith.files;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowFile;
import dev.arrowsmith.ipc.ArrowIpc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The ways to read a file. */
enum Way {
    PATH,
    INPUT_STREAM,
    BYTES,
    OPEN,
    MAP;

    ArrowStream read(Path path) {
        try {
            return switch (this) {
                case PATH -> ArrowIpc.read(path);
                case INPUT_STREAM -> ArrowIpc.read(Files.newInputStream(path));
                case BYTES -> ArrowIpc.read(Files.readAllBytes(path));
                case OPEN, MAP -> {
                    try (ArrowFile file = this == OPEN ? ArrowIpc.open(path) : ArrowIpc.map(path)) {
                        yield file.stream();
                    }
                }
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads to the end, and returns the number of rows. */
    static long drain(ArrowStream stream) {
        try (stream) {
            long rows = 0;
            for (ArrowData next = stream.next(); next != null; next = stream.next()) {
                try (ArrowData batch = next) {
                    batch.validate();
                    rows += batch.length();
                }
            }
            return rows;
        }
    }
}
