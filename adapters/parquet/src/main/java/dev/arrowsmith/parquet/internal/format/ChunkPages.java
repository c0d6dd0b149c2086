package dev.arrowsmith.parquet.internal.format;

import dev.arrowsmith.ArrowException;
import dev.arrowsmith.ArrowException.Code;
import dev.arrowsmith.internal.error.FaultLocator;
import dev.arrowsmith.internal.error.Limits;
import dev.hardwood.internal.metadata.DataPageHeader;
import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.reader.Dictionary;
import dev.hardwood.internal.reader.PageDecoder;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.internal.thrift.ThriftCompactReader;
import dev.hardwood.internal.thrift.ThriftTruncatedException;
import dev.hardwood.metadata.ColumnChunk;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.PageType;
import dev.hardwood.schema.ColumnSchema;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Reads the pages of one column of a row group, each when it is asked for. Hardwood's own
 * column reader would read ahead on threads of its own, with no bound in bytes, and find columns by dotted names.
 */
public final class ChunkPages {
    private static final int READ_AHEAD = 1 << 16;
    private static final int FIRST_HEADER_BYTES = 128;
    private static final int MAX_HEADER_BYTES = 16 << 20;

    /** The levels and the value of an entry, with room for the rest of the program. */
    private static final int HEAP_PER_ENTRY = 32;

    private static final int HEAP_PER_BYTE = 3;

    private final FileBytes file;
    private final Footer footer;
    private final ColumnChunk chunk;
    private final ColumnSchema column;
    private final PageCodec codec;
    private final FaultLocator blame;
    private final PageDecoder decoder;

    private @Nullable Dictionary dictionary;
    private int longestCoded;
    private int largestPage;
    private long entriesLeft;
    private long position;

    /** Holds bytes from {@link #position} on. */
    private ByteBuffer window = ByteBuffer.allocate(0);

    public ChunkPages(FileBytes file, Footer footer, ColumnChunk chunk, ColumnSchema column, FaultLocator blame) {
        this.file = file;
        this.footer = footer;
        this.chunk = chunk;
        this.column = column;
        this.blame = blame;
        this.codec = new PageCodec(chunk.metaData().codec());
        this.decoder = new PageDecoder(chunk.metaData(), column, codec, /* fixedListFastPathEnabled= */ false);
        this.entriesLeft = chunk.metaData().numValues();
        this.position = chunk.chunkStartOffset();
    }

    /** Returns the next page that has entries, or null after the last. */
    @Nullable
    DataPage next() {
        try {
            chunk.requireSameFile();
            while (entriesLeft > 0) {
                DataPage page = nextOfAnyKind();
                if (page != null) {
                    return page;
                }
            }
            return null;
        } catch (ArrowException | UncheckedIOException e) {
            throw e;
        } catch (UnsupportedOperationException e) {
            throw blame.error(Code.TYPE, e.getMessage() + ". Or else write the file again with the default options");
        } catch (RuntimeException | StackOverflowError e) {
            ArrowException failure = damaged("a page cannot be decoded: " + e);
            failure.initCause(e);
            throw failure;
        } catch (OutOfMemoryError e) {
            // Delta encoding lets a page ask for any amount, and only decoding it tells how much.
            throw blame.error(Code.ALLOC, "the heap is too small for one of its pages");
        }
    }

    /** Returns about the heap that the largest page so far took to decode, be it the dictionary. */
    long workingBytes() {
        return (long) HEAP_PER_BYTE * largestPage;
    }

    private @Nullable DataPage nextOfAnyKind() {
        ThriftCompactReader reader;
        PageHeader header;
        for (int guess = FIRST_HEADER_BYTES; ; guess *= 4) {
            fill((int) Math.min(guess, footer.start() - position));
            reader = new ThriftCompactReader(window.slice());
            try {
                header = PageHeaderReader.read(reader);
                break;
            } catch (ThriftTruncatedException e) {
                if (guess >= Math.min(MAX_HEADER_BYTES, footer.start() - position)) {
                    throw e;
                }
            }
        }
        int entries = checkedEntries(header);
        largestPage = Math.max(largestPage, header.uncompressedPageSize());
        int length = Math.addExact(reader.getBytesRead(), header.compressedPageSize());
        fill(length);
        ByteBuffer page = window.slice(window.position(), length);
        window.position(window.position() + length);
        position += length;
        ByteBuffer body = page.slice(reader.getBytesRead(), header.compressedPageSize());
        if (header.type() == PageType.DICTIONARY_PAGE) {
            dictionary = dictionary(header, body);
            longestCoded = longestIn(dictionary);
            return null;
        }
        entriesLeft -= entries;
        if (entries == 0) {
            return null;
        }
        expandAndCheck(header, body, entries);
        return checked(DataPage.of(decoder.decodePage(page, dictionary), longestCoded));
    }

    private void expandAndCheck(PageHeader header, ByteBuffer body, int entries) {
        if (header.type() == PageType.DATA_PAGE) {
            DataPageHeader first = header.dataPageHeader();
            requireRuns(column.maxRepetitionLevel(), first.repetitionLevelEncoding());
            requireRuns(column.maxDefinitionLevel(), first.definitionLevelEncoding());
            ByteBuffer all = codec.expand(body, header.uncompressedPageSize());
            RunCheck.prefixedLevels(all, column.maxRepetitionLevel(), entries);
            RunCheck.prefixedLevels(all, column.maxDefinitionLevel(), entries);
            RunCheck.values(all, first.encoding(), entries);
        } else {
            DataPageHeaderV2 second = header.dataPageHeaderV2();
            RunCheck.levels(body, second.repetitionLevelsByteLength(), column.maxRepetitionLevel(), entries);
            RunCheck.levels(body, second.definitionLevelsByteLength(), column.maxDefinitionLevel(), entries);
            boolean compressed = second.isCompressed() && body.hasRemaining();
            int size = header.uncompressedPageSize() - body.position();
            RunCheck.values(compressed ? codec.expand(body, size) : body, second.encoding(), entries);
        }
    }

    private int checkedEntries(PageHeader header) {
        int entries = switch (header.type()) {
            case DATA_PAGE -> header.dataPageHeader().numValues();
            case DATA_PAGE_V2 -> header.dataPageHeaderV2().numValues();
            case DICTIONARY_PAGE -> header.dictionaryPageHeader().numValues();
            case INDEX_PAGE, UNKNOWN -> 0;
        };
        int size = header.uncompressedPageSize();
        int stored = header.compressedPageSize();
        long most = header.type() == PageType.DICTIONARY_PAGE ? size : entriesLeft;
        if (entries < 0 || entries > most || size < 0 || stored < 0 || stored > footer.start() - position) {
            throw damaged("a page claims " + entries + " values in " + stored + " bytes");
        }
        if (!Limits.fitsHeap((double) HEAP_PER_ENTRY * entries + (double) HEAP_PER_BYTE * size)) {
            throw blame.error(
                    Code.ALLOC, "the heap is too small for a page of " + entries + " values in " + size + " bytes");
        }
        return entries;
    }

    /** Hardwood would take any levels for runs. */
    private static void requireRuns(int maxLevel, Encoding encoding) {
        if (maxLevel > 0 && encoding != Encoding.RLE) {
            throw new UnsupportedOperationException("its levels have the obsolete encoding " + encoding);
        }
    }

    private Dictionary dictionary(PageHeader header, ByteBuffer body) {
        if (header.crc() != null) {
            CRC32 checksum = new CRC32();
            checksum.update(body.duplicate());
            if ((int) checksum.getValue() != header.crc()) {
                throw damaged("its dictionary does not match its checksum");
            }
        }
        int size = header.uncompressedPageSize();
        byte[] bytes = codec.expand(body, size).array();
        return Dictionary.parse(
                bytes, size, header.dictionaryPageHeader().numValues(), column.type(), column.typeLength());
    }

    private static int longestIn(Dictionary dictionary) {
        int longest = 0;
        if (dictionary instanceof Dictionary.ByteArrayDictionary strings) {
            int[] offsets = strings.entryOffsets();
            for (int i = 1; i < offsets.length; i++) {
                longest = Math.max(longest, offsets[i] - offsets[i - 1]);
            }
        }
        return longest;
    }

    private DataPage checked(DataPage page) {
        if (exceeds(page.definitions(), page.size(), column.maxDefinitionLevel())
                || exceeds(page.repetitions(), page.size(), column.maxRepetitionLevel())) {
            throw damaged("a page has a level that its schema lacks");
        }
        return page;
    }

    private static boolean exceeds(int @Nullable [] levels, int count, int max) {
        int signs = 0;
        for (int i = 0; levels != null && i < count; i++) {
            signs |= max - levels[i];
        }
        return signs < 0;
    }

    /** Pages may run past their chunk's stated size, from which old writers left the dictionary's header out. */
    private void fill(int bytes) {
        if (position < Footer.MAGIC.length() || bytes <= 0 || bytes > footer.start() - position) {
            throw damaged("its pages run out of the file");
        }
        int held = window.remaining();
        if (held >= bytes) {
            return;
        }
        long stated = chunk.chunkStartOffset() + chunk.metaData().totalCompressedSize() - position;
        int ahead = Math.clamp(Math.min(stated, footer.start() - position), 0, READ_AHEAD);
        int wanted = Math.max(bytes, ahead);
        window = window.capacity() >= wanted
                ? window.compact()
                : ByteBuffer.allocate(wanted + Math.min(wanted / 8, READ_AHEAD)).put(window);
        file.read(position + held, window.array(), held, wanted - held);
        window.position(0).limit(wanted);
    }

    private ArrowException damaged(String problem) {
        return footer.hasEncryption()
                ? blame.error(Code.TYPE, "it is encrypted. " + Footer.DECRYPT)
                : blame.error(Code.LAYOUT, problem);
    }
}
