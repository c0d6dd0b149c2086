/**
 * One class for each piece of work, and one method for each way to do it.
 *
 * <p>{@code arrowsmith} is this library, {@code byHand} is straight-line code on FFM with the JDK's checks on, and
 * {@code objects} only creates what an import returns. The rest are Arrow Java:
 * {@code cookbook} grows its vectors with
 * {@code setSafe} and has its checks on, {@code tuned} sizes them exactly, calls {@code set} and has its checks off,
 * and {@code reused} also keeps its vectors and writes straight to their buffers. Every export includes the schema, the
 * array and the release of both.
 */
@NullMarked
package dev.arrowsmith.benchmarks;

import org.jspecify.annotations.NullMarked;
