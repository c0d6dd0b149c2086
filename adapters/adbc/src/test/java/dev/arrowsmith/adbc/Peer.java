package dev.arrowsmith.adbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** The real databases that the contracts run on. */
enum Peer {
    DUCKDB {
        @Override
        Adbc connect(Path folder) {
            return offline(Adbc.duckdb());
        }

        @Override
        Adbc open(String location) {
            return offline(Adbc.duckdb(Path.of(location)));
        }
    },
    SQLITE {
        @Override
        Adbc open(String location) {
            return Adbc.open(library("sqlite"), Map.of("uri", location));
        }
    },
    POSTGRESQL {
        @Override
        String create(Path folder) {
            String uri = System.getProperty("arrowsmith.postgres", "");
            assumeTrue(!uri.isEmpty(), "Set arrowsmith.postgres to the URI that .ci/postgres prints");
            String schema = "test_" + UUID.randomUUID().toString().replace('-', '_');
            try (Adbc db = open(uri)) {
                db.execute("CREATE SCHEMA " + schema);
            }
            return uri + (uri.contains("?") ? "&" : "?") + "options=-cclient_min_messages%3Derror%20-csearch_path%3D"
                    + schema;
        }

        @Override
        Adbc open(String location) {
            return Adbc.open(library("postgresql"), Map.of("uri", location));
        }

        @Override
        boolean countsChanges(Adbc db) {
            db.execute("CREATE TEMPORARY TABLE IF NOT EXISTS counted (id int)");
            return db.update("DELETE FROM counted") == 0;
        }
    };

    /** Returns the location of an empty database that outlives its connections. */
    String create(Path folder) {
        return folder.resolve("db-" + UUID.randomUUID() + ".db").toString();
    }

    abstract Adbc open(String location);

    /** Connects to an empty database. */
    Adbc connect(Path folder) {
        return open(create(folder));
    }

    boolean countsChanges(Adbc db) {
        return true;
    }

    static Adbc offline(Adbc duckdb) {
        duckdb.execute("SET autoinstall_known_extensions = false");
        return duckdb;
    }

    /** The property {@code arrowsmith.drivers} chooses other drivers than those among the peers. */
    static String driverPrefix() {
        return System.getProperty("arrowsmith.drivers", System.getProperty("arrowsmith.peers", ""));
    }

    static Path library(String driver) {
        String prefix = driverPrefix();
        assumeTrue(
                !prefix.isEmpty(),
                "Set arrowsmith.peers or arrowsmith.drivers to a prefix whose lib has the ADBC drivers");
        return Path.of(prefix, "lib", System.mapLibraryName("adbc_driver_" + driver));
    }
}
