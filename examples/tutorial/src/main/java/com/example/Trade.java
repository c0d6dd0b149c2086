package com.example;

import dev.arrowsmith.ArrowColumn;
import dev.arrowsmith.ArrowRecord;
import java.math.BigDecimal;
import java.time.LocalDate;

@ArrowRecord
record Trade(
        long id,
        LocalDate day,
        String symbol,
        int quantity,
        @ArrowColumn(precision = 12, scale = 2) BigDecimal price) {}
