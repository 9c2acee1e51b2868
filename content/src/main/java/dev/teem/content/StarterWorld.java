package dev.teem.content;

import dev.teem.content.folder.DiskFolder;
import dev.teem.content.format.ErrorCollector;
import dev.teem.content.section.WorldFormat;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * Writes the files of {@code teem init}: a small commented world to start from, and the JSON Schema that lets editors
 * complete and check it.
 */
public final class StarterWorld {
    public static final String WORLD_FILE = "world.yaml";
    public static final String SCHEMA_FILE = "teem.schema.json";

    private StarterWorld() {}

    /**
     * Writes the world and the schema, creating the folder if necessary.
     *
     * @param goals the goals and behaviors that the schema offers
     * @return the files written
     * @throws FileAlreadyExistsException if the folder already holds content; nothing is then written
     */
    public static List<Path> writeTo(Path folder, GoalCatalog goals) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new FileAlreadyExistsException(folder.toString(), null, "is a file, not a folder");
        }
        Files.createDirectories(folder);
        Path world = folder.resolve(WORLD_FILE);
        Path schema = folder.resolve(SCHEMA_FILE);
        if (Files.exists(schema)
                || !new DiskFolder(folder).yamlFiles(new ErrorCollector()).isEmpty()) {
            throw new FileAlreadyExistsException(folder.toString(), null, "already holds content");
        }
        Files.write(world, BundledWorlds.resource("starter.yaml"), StandardOpenOption.CREATE_NEW);
        Files.writeString(schema, WorldFormat.jsonSchema(goals), StandardOpenOption.CREATE_NEW);
        return List.of(world, schema);
    }
}
