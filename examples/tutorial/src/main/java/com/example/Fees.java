package com.example;

import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.parquet.Parquet;
import java.nio.file.Path;

public class Fees {
    @ArrowRecord
    record Fee(int tradeId, double fee) {}

    public static void main(String[] args) {
        Fees_FeeArrow.importStream(Parquet.read(Path.of("fees.parquet"))).forEach(System.out::println);
    }
}
