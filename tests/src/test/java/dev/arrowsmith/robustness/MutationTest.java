package dev.arrowsmith.robustness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arrowsmith.ArrowData;
import dev.arrowsmith.testing.RawArray;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Gives the importers damaged arrays of every layout, whose buffers lie against guard pages. */
@NeedsPosix
class MutationTest {
    private final GuardedMemory memory = new GuardedMemory();
    private final String threadName = Thread.currentThread().getName();
    private long tried;
    private long refused;

    @AfterEach
    void cleanUp() {
        Thread.currentThread().setName(threadName);
        memory.close();
    }

    @Test
    void undamagedArraysGiveTheirValues() {
        for (long seed = 0; seed < 1500; seed++) {
            trial(seed, 0);
        }
        assertThat(tried).isEqualTo(1500);
    }

    @Test
    void damagedArraysGiveTheirValuesOrAnArrowException() {
        mutate(0, 5000);
    }

    @Test
    @Tag("slow")
    void aMillionDamagedArrays() {
        mutate(Long.getLong("arrowsmith.mutations.seed", 0), Long.getLong("arrowsmith.mutations", 1_000_000));
        System.out.println(tried + " damaged arrays, of which " + refused + " were refused");
    }

    private void mutate(long firstSeed, long count) {
        for (long seed = firstSeed; tried < count; seed++) {
            trial(seed, 1 + (int) (seed % 3));
            if (seed % 100_000 == 99_999) {
                System.out.println(tried + " damaged arrays up to seed " + seed);
            }
        }
        // Some damage leaves another valid array, or lies in rows that nothing uses.
        assertThat((double) refused / tried).isBetween(0.4, 0.9);
    }

    private void trial(long seed, int mutations) {
        // A crash report names the thread.
        Thread.currentThread().setName("seed " + seed);
        Random random = new Random(new SplittableRandom(seed).nextLong());
        memory.reset(/* inFront= */ random.nextInt(4) == 0);
        SampleArrays samples = new SampleArrays(random);
        boolean batch = random.nextInt(8) > 0;
        RawArray sample = batch ? samples.batch() : samples.column(random.nextBoolean() ? "element" : "tensor", 6);
        try (ArrowData data = sample.allocator(memory).toData()) {
            Node root = Trial.node(data);
            List<String> names = batch ? root.below().stream().map(Node::name).toList() : List.of();
            Mutator mutator = new Mutator(root, memory, random);
            for (int i = 0; i < mutations; i++) {
                mutator.mutate();
            }
            ClaimedSizes.Outcome sizes = ClaimedSizes.meet(root, memory);
            // Further damage could lead a consumer to the part of an impossible buffer that is not there.
            if (sizes == ClaimedSizes.Outcome.MET || (sizes == ClaimedSizes.Outcome.IMPOSSIBLE && mutations == 1)) {
                Trial trial = new Trial(data, random, mutations > 0, mutator.schemaChanged());
                if (sizes == ClaimedSizes.Outcome.MET) {
                    trial.expect(names);
                }
                refused += trial.run(names) ? 1 : 0;
                tried++;
            }
        } catch (RuntimeException | AssertionError | VirtualMachineError e) {
            throw new AssertionError("Seed " + seed + " with " + mutations + " mutations of " + sample, e);
        }
        Leaks.assertNone("Seed " + seed);
    }
}
