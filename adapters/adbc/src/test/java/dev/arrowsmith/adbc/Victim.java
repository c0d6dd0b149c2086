package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Writes to a table {@code items} in a JVM of its own, which runs out of heap or waits to be killed. */
final class Victim {
    static final String READY = "ready to be killed";

    /** Keeps the heap full after the source is closed. */
    private static Object[] hoard = {};

    private Victim() {}

    /** Takes the peer, the database's location and the fate, and then the kinds of write. */
    public static void main(String[] args) {
        try (Adbc db = Peer.valueOf(args[0]).open(args[1])) {
            for (String write : List.of(args).subList(3, args.length)) {
                exhaust(db, write, args[2]);
                // What the failed write left open, these would commit or lose.
                db.ingest("after " + write, Item.stream(0, 3));
                db.execute("INSERT INTO log VALUES (1, $1)", write);
            }
        }
        System.out.println("live bytes: " + ArrowMemory.liveBytes());
    }

    private static void exhaust(Adbc db, String write, String fate) {
        AtomicLong reached = new AtomicLong();
        Stream<Item> items = LongStream.range(5, 50_000_000).mapToObj(id -> {
            reached.set(id);
            if (id == 250 && fate.equals("killed")) {
                System.out.println(READY);
                LockSupport.parkNanos(TimeUnit.MINUTES.toNanos(1));
            }
            if (id == 250 && fate.equals("hoards")) {
                fillTheHeap();
            }
            // Wide rows fill the heap after fewer statements.
            return new Item(id, "x".repeat(write.equals("updateAll") ? 20_000 : 400));
        });
        try {
            write(db, write, ItemArrow.exportStream(items.distinct(), 100));
        } catch (OutOfMemoryError expected) {
            hoard = null;
            if (reached.get() < 250) {
                throw new AssertionError("The heap was full before two batches were written", expected);
            }
            return;
        }
        throw new AssertionError("The heap held every row");
    }

    /** Ends in an error once not even the smallest array fits. Large ones go first, since few are quick to collect. */
    private static void fillTheHeap() {
        try {
            hoard(1024);
        } catch (OutOfMemoryError nearlyFull) {
            hoard(1);
        }
    }

    private static void hoard(int length) {
        while (true) {
            Object[] more = new Object[length];
            more[0] = hoard;
            hoard = more;
        }
    }

    private static void write(Adbc db, String write, ArrowStream rows) {
        switch (write) {
            case "upsert" -> db.upsert(TableName.of("items"), rows, "id");
            case "updateAll" ->
                db.prepare("INSERT INTO items VALUES ($1, substr($2, 1, 1))").updateAll(rows);
            case "transaction" -> {
                Transaction transaction = db.begin();
                try {
                    db.execute("DELETE FROM items");
                    db.ingest("items", rows, IngestMode.APPEND);
                } finally {
                    transaction.close();
                }
            }
            default -> db.ingest("items", rows, IngestMode.valueOf(write));
        }
    }
}
