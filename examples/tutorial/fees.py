import polars as pl

trades = pl.read_parquet("trades.parquet")
fees = trades.select(pl.col("id").alias("trade_id"), fee=pl.col("quantity") * 0.25)
fees.write_parquet("fees.parquet")
print(trades.columns, len(trades))
