package dev.arrowsmith.examples.parquet;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.StringColumn;
import dev.arrowsmith.parquet.Parquet;
import dev.arrowsmith.parquet.ParquetOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A Parquet file with one text column. No row becomes a {@code String} on its way in or out. */
public final class NotesFile {
    private static final String COLUMN = "note";

    private final Path file;

    NotesFile(Path file) {
        this.file = file;
    }

    /** Takes the path of the file to write. */
    public static void main(String[] args) {
        try (StringColumn notes = StringColumn.create()) {
            for (int i = 0; i < 10_000; i++) {
                notes.append("note " + i);
                notes.append("");
                notes.appendNull();
            }
            NotesFile file = new NotesFile(Path.of(args[0]));
            file.write(notes, 8000);
            try (StringColumn whole = file.read()) {
                System.out.println("Whole: " + whole);
            }
            file.forEachBatch(batch -> System.out.println("Batch: " + batch));
        }
    }

    void write(StringColumn notes, int groupRows) {
        ArrowStream rows = ArrowStream.of(ArrowData.batch(List.of(COLUMN), notes.export()));
        Parquet.write(file, rows, ParquetOptions.defaults().rowGroupRows(groupRows));
    }

    /** Reads the whole column, which the caller closes. */
    StringColumn read() {
        try (StringColumn notes = StringColumn.create()) {
            forEachArray(notes::appendAll);
            // A failure above frees what was read. Moving it out copies nothing.
            StringColumn result = StringColumn.create();
            result.moveFrom(notes);
            return result;
        }
    }

    /** Lends each batch in turn, so that only one is in memory. No batch spans two row groups. */
    void forEachBatch(Consumer<StringColumn> action) {
        forEachArray(array -> {
            try (StringColumn notes = StringColumn.create()) {
                notes.appendAll(array);
                action.accept(notes);
            }
        });
    }

    private void forEachArray(Consumer<ArrowData> taker) {
        try (ArrowStream batches = Parquet.scan(file).select(COLUMN).stream()) {
            for (ArrowData next = batches.next(); next != null; next = batches.next()) {
                try (ArrowData batch = next) {
                    taker.accept(batch.child(COLUMN));
                }
            }
        }
    }
}
