package dev.arrowsmith.peers.consumers;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.ArrowStream;
import dev.arrowsmith.adbc.Adbc;
import dev.arrowsmith.peers.Python;
import java.nio.file.Path;
import java.util.UUID;

/** A way through a consumer and back. */
enum Route {
    DUCKDB(""),
    DUCKDB_PARQUET(""),
    PYARROW_PARQUET("""
        import pyarrow.parquet as pq
        pq.write_table(reader.read_all(), file)
        result = pq.read_table(file)
        """),
    POLARS("""
        import polars as pl
        result = pl.DataFrame(reader)
        """),
    PANDAS("""
        frame = reader.read_all().to_pandas()
        result = pa.Table.from_pandas(frame, reader.schema)
        """);

    private final String script;

    Route(String script) {
        this.script = script;
    }

    /** Takes a batch over and returns what the consumer gives back. */
    ArrowData through(ArrowData batch, Path folder) {
        String file = folder.resolve(UUID.randomUUID() + ".parquet").toString();
        try (ArrowStream rows = ArrowStream.of(batch)) {
            return script.isEmpty() ? throughDuckDb(rows, file) : throughPython(rows, file);
        }
    }

    private ArrowData throughDuckDb(ArrowStream rows, String file) {
        try (Adbc db = Adbc.duckdb()) {
            db.execute("SET autoinstall_known_extensions = false");
            db.ingest("rows", rows);
            if (this == DUCKDB) {
                return db.query("FROM rows").readAll();
            }
            db.execute("COPY rows TO ? (FORMAT parquet)", file);
            return db.query("FROM read_parquet(?)", file).readAll();
        }
    }

    private ArrowData throughPython(ArrowStream rows, String file) {
        try (Python python = new Python()) {
            python.put("reader", rows);
            python.put("file", file);
            python.run(script);
            return python.stream("result").readAll();
        }
    }
}
