package dev.arrowsmith.files;

import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.ipc.ArrowIpc;
import dev.arrowsmith.ipc.Compression;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The ways to write a file. */
enum Form {
    FILE,
    STREAM,
    BYTES,
    PULLED;

    void write(Path path, ArrowStream rows, Compression compression) throws IOException {
        switch (this) {
            case FILE -> ArrowIpc.write(path, rows, compression);
            case BYTES -> Files.write(path, ArrowIpc.toBytes(rows, compression));
            case PULLED -> {
                try (InputStream in = ArrowIpc.asInputStream(rows)) {
                    Files.write(path, in.readAllBytes());
                }
            }
            case STREAM -> {
                try (OutputStream out = Files.newOutputStream(path)) {
                    ArrowIpc.write(out, rows, compression);
                }
            }
        }
    }
}
