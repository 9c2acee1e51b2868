package dev.teem.server.runtime;

import dev.teem.content.folder.DiskFolder;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Notices when a world's files have changed and come to rest. It looks rather than listens, since the kernel's events
 * miss a swapped link above a file and do not cross every container mount. One thread at a time.
 */
final class FolderWatch {
    /** Not a log or a data folder that lies beside them, which would never rest. */
    private static final Pattern WORLD_FILE = Pattern.compile("(?i).*\\.(ya?ml|vox|png|schem(atic)?)");

    private final Path folder;
    private Map<Path, Object> reported;
    private Map<Path, Object> previous;

    FolderWatch(Path folder) {
        this.folder = folder;
        reported = look();
        previous = reported;
    }

    /** True once for each change, at the first call that finds the files as the call before did. */
    boolean hasChanged() {
        var present = look();
        boolean atRest = present.equals(previous);
        previous = present;
        if (!atRest || present.equals(reported)) {
            return false;
        }
        reported = present;
        return true;
    }

    private Map<Path, Object> look() {
        var stamps = new HashMap<Path, Object>();
        try {
            Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new Stamper(stamps));
        } catch (IOException e) {
            return Map.of(folder, e.toString());
        }
        return stamps;
    }

    private boolean isHidden(Path entry) {
        return !entry.equals(folder) && String.valueOf(entry.getFileName()).startsWith(".");
    }

    private final class Stamper extends SimpleFileVisitor<Path> {
        private final Map<Path, Object> stamps;
        private final Set<Path> foldersSeen = new HashSet<>();
        private int entries;

        Stamper(Map<Path, Object> stamps) {
            this.stamps = stamps;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) throws IOException {
            if (isHidden(directory)) {
                return FileVisitResult.SKIP_SUBTREE;
            }
            countEntry(directory);
            // Links can lead to one folder by exponentially many paths.
            return foldersSeen.add(directory.toRealPath()) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
        }

        /** Ends the look where the reader would refuse the folder anyway. */
        private void countEntry(Path entry) throws IOException {
            if (!entry.equals(folder) && !isHidden(entry) && ++entries > DiskFolder.MAX_ENTRIES) {
                throw new IOException("too many entries");
            }
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
            countEntry(file);
            if (!isHidden(file) && WORLD_FILE.matcher(file.toString()).matches()) {
                // The key tells a file that was renamed into place from the one before, whatever its date.
                stamps.put(
                        file,
                        List.of(
                                attributes.size(),
                                attributes.lastModifiedTime(),
                                String.valueOf(attributes.fileKey())));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException cause) {
            return FileVisitResult.CONTINUE; // It counts as missing, and the reader will say why.
        }
    }
}
