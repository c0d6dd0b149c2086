"""Embeddings from Java into NumPy, and their similarities back, with no copy either way.

Compile Embeddings.java. Put its class and the runtime on CLASSPATH, and the folder of arrowsmith.py on PYTHONPATH.
"""

import jpype
import numpy as np

import arrowsmith  # noqa: F401

jpype.startJVM("--enable-native-access=ALL-UNNAMED")
Embeddings = jpype.JClass("Embeddings")
Float32Rank2 = jpype.JClass("dev.arrowsmith.array.Float32Rank2")

words = ["arrow", "smith", "sparrow", "myth"]
with Float32Rank2.view(Embeddings.of(*words)) as view:
    vectors = np.asarray(view)
unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
nearest = Embeddings.nearest(unit @ unit.T, 0)

print(vectors.shape, words[nearest])
