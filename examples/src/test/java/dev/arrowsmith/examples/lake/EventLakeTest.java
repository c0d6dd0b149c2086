package dev.arrowsmith.examples.lake;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventLakeTest {
    @Test
    void oldAndNewEventsAreScannedAsTheNewType(@TempDir Path folder) {
        EventLake.main(new String[] {folder.toString()});

        LocalDate tuesday = LocalDate.of(2026, 1, 6);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("day=2026-01-05", "day=2026-01-06");
        assertThat(new EventLake(folder).slowSince(tuesday))
                .containsExactly(new PageView(tuesday, "/cart", 700, 200), new PageView(tuesday, "/pay", 3000, 504));
    }
}
