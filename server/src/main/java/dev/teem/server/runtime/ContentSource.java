package dev.teem.server.runtime;

import dev.teem.content.BundledWorlds;
import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.ContentReader;
import dev.teem.content.ContentReader.Snapshot;
import dev.teem.server.core.behavior.goal.Goals;
import java.nio.file.Path;

/**
 * The source of a world's content (its YAML and terrain files): a folder, or a world bundled in the jar. Each call
 * reads the files again.
 */
public sealed interface ContentSource {
    ContentReader READER = new ContentReader(Goals.CATALOG);

    Content read() throws ContentException;

    /** Reads the content together with the files that it was made from. */
    Snapshot readWithFiles() throws ContentException;

    /**
     * Reads the content together with its files for a reload, within the memory that the currently loaded content
     * leaves free.
     */
    Snapshot reread(Content current) throws ContentException;

    /** A folder of YAML files. */
    record Folder(Path path) implements ContentSource {
        @Override
        public Content read() throws ContentException {
            return READER.read(path);
        }

        @Override
        public Snapshot readWithFiles() throws ContentException {
            return READER.readSnapshot(path);
        }

        @Override
        public Snapshot reread(Content current) throws ContentException {
            return READER.forReloadOf(current).readSnapshot(path);
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }

    /** One of the worlds that ship inside the jar. */
    record Bundled(String name) implements ContentSource {
        @Override
        public Content read() throws ContentException {
            return READER.readBundled(name);
        }

        @Override
        public Snapshot readWithFiles() throws ContentException {
            var files = BundledWorlds.files(name);
            return new Snapshot(READER.read(files), files);
        }

        @Override
        public Snapshot reread(Content current) throws ContentException {
            return readWithFiles();
        }

        @Override
        public String toString() {
            return "the bundled world " + name;
        }
    }
}
