import dev.arrowsmith.ArrowData;
import dev.arrowsmith.array.Float32Rank2;

/** The Java side of embeddings.py. */
public final class Embeddings {
    private Embeddings() {}

    /** Counts the letters of each word, straight into native memory. A real program runs its model here. */
    public static ArrowData of(String... words) {
        try (Float32Rank2.Writer vectors = Float32Rank2.tensorWriter(words.length, 26)) {
            for (int row = 0; row < words.length; row++) {
                for (int column = 0; column < 26; column++) {
                    int letter = 'a' + column;
                    vectors.set(row, column, words[row].chars().filter(c -> c == letter).count());
                }
            }
            return vectors.export();
        }
    }

    /** Returns the other row that is most similar to one, reading the matrix in place. */
    public static int nearest(ArrowData similarities, int row) {
        try (Float32Rank2 matrix = Float32Rank2.view(similarities)) {
            int best = row == 0 ? 1 : 0;
            for (int other = 0; other < matrix.shape()[1]; other++) {
                if (other != row && matrix.get(row, other) > matrix.get(row, best)) {
                    best = other;
                }
            }
            return best;
        }
    }
}
