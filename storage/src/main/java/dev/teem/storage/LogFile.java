package dev.teem.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Checks a write-ahead log or manifest for damage that RocksDB would miss. RocksDB mistakes a damaged length for a torn
 * tail and a zeroed header for padding, and silently drops the records behind either. The file is read one block at a
 * time.
 *
 * <p>Each commit is synced before the next is written, so a crash can tear only the last commit: the file may end
 * early, and any sectors of that commit may read as zeros. Every other defect is damage, and so is any defect in a
 * commit that another commit follows.
 */
final class LogFile {
    private static final long NONE = -1;

    private final Path path;

    /** Whether the commits begin with a {@link CommitHeader}. A manifest's commits do not. */
    private final boolean writeAhead;

    /** The offset of the first record that is not intact. */
    private long firstBrokenOffset = NONE;

    /** The offset at which the commit being read ends, once that is known. */
    private long commitEnd = NONE;

    private boolean unwritten;
    private OptionalLong firstSequence = OptionalLong.empty();
    private OptionalLong sequenceAfterCommit = OptionalLong.empty();
    private OptionalLong nextSequence = OptionalLong.empty();

    private LogFile(Path path, boolean writeAhead) {
        this.path = path;
        this.writeAhead = writeAhead;
    }

    /** Refuses a damaged manifest. Returns null unless its last record has sectors of zeros. */
    static @Nullable TornManifest checkManifest(Path path) throws IOException {
        var log = new LogFile(path, false);
        log.scan();
        return log.unwritten ? new TornManifest(path, log.firstBrokenOffset) : null;
    }

    static LogFile checkWriteAheadLog(Path path) throws IOException {
        var log = new LogFile(path, true);
        log.scan();
        return log;
    }

    /** The sequence number of the first commit, if its first record is intact. */
    OptionalLong firstSequence() {
        return firstSequence;
    }

    /** The sequence number that follows the last whole commit. */
    OptionalLong nextSequence() {
        return nextSequence;
    }

    /** Whether the last commit has sectors of zeros: a power cut saved the file's new size but not all of its data. */
    boolean endsUnwritten() {
        return unwritten;
    }

    private void scan() throws IOException {
        long size = 0;
        try (InputStream in = Files.newInputStream(path)) {
            LogBlock block;
            do {
                block = new LogBlock(in.readNBytes(LogBlock.BYTES));
                for (int at = 0; block.hasHeader(at); ) {
                    at = block.isIntact(at) ? readRecord(block, size, at) : readBrokenRecord(block, size, at);
                }
                size += block.size();
            } while (block.size() == LogBlock.BYTES);
        }
        if (firstBrokenOffset != NONE && commitEnd != NONE && commitEnd < size) {
            throw damaged();
        }
    }

    /** Reads a record whose header can be trusted, and returns the position of the next. */
    private int readRecord(LogBlock block, long blockOffset, int at) {
        if (block.startsCommit(at)) {
            startCommit(block, blockOffset, at);
        }
        if (block.endsCommit(at)) {
            long end = blockOffset + block.end(at);
            if (firstBrokenOffset == NONE) {
                nextSequence = sequenceAfterCommit;
                commitEnd = NONE;
            } else if (commitEnd == NONE || end < commitEnd) {
                commitEnd = end;
            }
        }
        return block.end(at);
    }

    private void startCommit(LogBlock block, long blockOffset, int at) {
        long start = blockOffset + at;
        if (firstBrokenOffset != NONE && firstBrokenOffset < start) {
            throw damaged();
        }
        if (!writeAhead) {
            return;
        }
        if (start == 0 && firstBrokenOffset == NONE) {
            firstSequence = CommitHeader.sequence(block.payload(at));
        }
        sequenceAfterCommit = CommitHeader.nextSequence(block.payload(at));
        int headerEnd = Math.min(block.end(at), at + LogBlock.HEADER_BYTES + CommitHeader.BYTES);
        if (firstBrokenOffset == NONE || !block.hasUnwrittenSector(at, headerEnd)) {
            CommitHeader.length(block.payload(at)).ifPresent(bytes -> commitEnd = LogBlock.endOfCommit(start, bytes));
        }
    }

    /** Refuses a record that no crash could have left. Otherwise returns the position at which to go on. */
    private int readBrokenRecord(LogBlock block, long blockOffset, int at) {
        if (firstBrokenOffset == NONE) {
            firstBrokenOffset = blockOffset + at;
        }
        if (block.hasUnwrittenSector(at, at + LogBlock.HEADER_BYTES)) {
            unwritten = true;
        } else if (block.fits(at)) {
            if (!block.hasUnwrittenSector(at, block.end(at))) {
                throw damaged();
            }
            unwritten = true;
            return readRecord(block, blockOffset, at);
        } else if (block.size() == LogBlock.BYTES || block.matchesChecksum(at, block.size())) {
            throw damaged(); // The file was not cut short here, so the record's length is wrong.
        }
        // A commit has one record in each block, so any further record belongs to a later commit.
        if (block.hasIntactRecordAfter(at)) {
            throw damaged();
        }
        return block.size();
    }

    private StorageException damaged() {
        return StorageException.damaged(path, "the record at byte " + firstBrokenOffset + " fails its checksum");
    }
}
