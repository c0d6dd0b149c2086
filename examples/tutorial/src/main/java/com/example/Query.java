package com.example;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowRecord;
import dev.arrowsmith.adbc.Adbc;
import java.math.BigDecimal;

public class Query {
    @ArrowRecord
    record Total(
            String symbol,
            long shares,
            @ArrowColumn(scale = 2) BigDecimal turnover) {}

    public static void main(String[] args) {
        String sql = """
            SELECT symbol, sum(quantity) AS shares, sum(quantity * price) AS turnover
            FROM 'trades.parquet'
            WHERE quantity >= ?
            GROUP BY symbol
            ORDER BY symbol\
            """;

        try (Adbc db = Adbc.duckdb()) {
            Query_TotalArrow.importStream(db.query(sql, 2)).forEach(System.out::println);
        }
    }
}
