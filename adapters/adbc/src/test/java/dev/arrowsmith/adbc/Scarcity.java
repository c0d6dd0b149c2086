package dev.arrowsmith.adbc;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowMemory;
import dev.arrowsmith.ArrowStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Uses a database in a JVM that has two carriers for its virtual threads, and a limit on native memory. */
final class Scarcity {
    private Scarcity() {}

    /** Takes the peer, and the locations of two databases. */
    public static void main(String[] args) throws Exception {
        Peer peer = Peer.valueOf(args[0]);
        try (Adbc first = peer.open(args[1]);
                Adbc second = peer.open(args[2]);
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            CountDownLatch bothWait = new CountDownLatch(2);
            Future<Long> one = threads.submit(() -> ingestFromAnotherThread(first, threads, bothWait));
            Future<Long> two = threads.submit(() -> ingestFromAnotherThread(second, threads, bothWait));
            System.out.println("ingested " + List.of(one.get(), two.get()));
            leaveALargeResultOpen(first);
        }
        System.out.println("live bytes: " + ArrowMemory.liveBytes());
    }

    private static long ingestFromAnotherThread(Adbc db, ExecutorService threads, CountDownLatch bothWait) {
        Stream<Item> rows = LongStream.range(0, 3000).mapToObj(id -> {
            Supplier<Item> feeder = () -> Item.of(id);
            if (id == 1500) {
                bothWait.countDown();
                while (bothWait.getCount() > 0) {
                    LockSupport.parkNanos(1_000_000);
                }
            }
            return CompletableFuture.supplyAsync(feeder, threads).join();
        });
        return db.ingest("fed", ItemArrow.exportStream(rows, 100));
    }

    private static void leaveALargeResultOpen(Adbc db) {
        try (ArrowStream large = db.query("SELECT a.id, a.name FROM fed a, fed b WHERE b.id < 1000");
                Transaction transaction = db.begin()) {
            System.out.println("statement ran: " + db.queryValue(int.class, "SELECT 7"));
            transaction.commit();
            large.readAll().close();
        } catch (ArrowException e) {
            System.out.println("old result: " + e.code());
        }
    }
}
