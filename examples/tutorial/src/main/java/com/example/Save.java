package com.example;

import dev.arrowsmith.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

public class Save {
    public static void main(String[] args) {
        LocalDate day = LocalDate.of(2026, 3, 2);
        List<Trade> trades = List.of(
                new Trade(1, day, "ACME", 10, new BigDecimal("12.50")),
                new Trade(2, day, "INIT", 4, new BigDecimal("99.00")),
                new Trade(3, day.plusDays(1), "ACME", 30, new BigDecimal("12.75")));

        Path file = Path.of("trades.parquet");
        Parquet.write(file, TradeArrow.exportStream(trades));

        TradeArrow.importStream(Parquet.read(file)).forEach(System.out::println);
    }
}
