"""Java records into Polars, pyarrow and DuckDB and back, and a Java matrix into NumPy.

Compile Trade.java with Arrowsmith's processor. Put the classes and the runtime on CLASSPATH, and the folder of
arrowsmith.py on PYTHONPATH.
"""

import duckdb
import jpype
import polars as pl
import pyarrow as pa

import arrowsmith  # noqa: F401

jpype.startJVM("--enable-native-access=ALL-UNNAMED")
Trade, TradeArrow = jpype.JClass("Trade"), jpype.JClass("TradeArrow")
Float64Rank2 = jpype.JClass("dev.arrowsmith.array.Float64Rank2")

trades = Trade.sample()
frame = pl.DataFrame(TradeArrow.export(trades))
table = pa.table(TradeArrow.exportStream(trades))
matrix = pa.array(Float64Rank2.exportTensor(Trade.covariance())).to_numpy_ndarray()

dear = TradeArrow.importRows(frame.filter(pl.col("price") > 50))

feed = TradeArrow.exportStream(trades)
cheap = TradeArrow.importRows(duckdb.sql("SELECT * FROM feed WHERE price < 13"))

print(table.column("symbol").to_pylist())
print(matrix.tolist())
print(dear)
print(cheap)
