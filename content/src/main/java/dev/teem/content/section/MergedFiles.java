package dev.teem.content.section;

import dev.teem.content.NameSuggester;
import dev.teem.content.folder.Folder;
import dev.teem.content.format.ErrorCollector;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ParseContext;
import dev.teem.content.format.ReadBudget;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.SkipValueException;
import dev.teem.content.format.SourceLocation;
import dev.teem.content.format.YamlFile;
import dev.teem.content.format.YamlNode;
import dev.teem.content.format.YamlValue;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Parses all the YAML files of a world's folder and merges their top-level sections, so that any file may add to any
 * section. A name that is defined twice is an error.
 */
final class MergedFiles {
    static final SchemaKey<Integer> FORMAT = SchemaKey.withDefault(
            "format",
            NumberSchemas.POSITIVE.where(
                    n -> n == 1, n -> "format " + n + " is newer than this release, which reads format 1"),
            "1",
            "The version of the content format.");

    private final ParseContext context;
    private final Set<String> sectionNames;
    private final Map<String, Map<String, YamlNode.Entry>> entriesBySection = new HashMap<>();
    private final Map<String, SourceLocation> firstLocations = new HashMap<>();
    private final SourceLocation start;

    MergedFiles(Folder folder, Set<String> sectionNames, ParseContext context, ReadBudget budget) {
        this.context = context;
        this.sectionNames = sectionNames;
        ErrorCollector errors = context.errors();
        List<String> paths = folder.yamlFiles(errors);
        start = SourceLocation.startOf(folder.displayPath(paths.isEmpty() ? "" : paths.get(0)));
        if (paths.isEmpty() && errors.isEmpty()) {
            errors.addUnreadable(start, "the folder holds no .yaml or .yml file");
        }
        for (String path : paths) {
            String file = folder.displayPath(path);
            try {
                byte[] bytes = folder.bytes(path);
                budget.reserve(bytes.length);
                YamlFile.parse(file, bytes, errors, budget).forEach(this::addDocument);
            } catch (IOException e) {
                errors.addUnreadable(SourceLocation.startOf(file), "the file " + e.getMessage());
            } catch (ReadBudget.Exceeded e) {
                errors.addFatal(SourceLocation.startOf(file), "the file " + e.getMessage());
                return;
            }
        }
    }

    private void addDocument(YamlNode document) {
        if (document instanceof YamlNode.Mapping sections) {
            sections.entries().values().forEach(entry -> addSection(YamlValue.of(entry, context)));
        } else if (!(document instanceof YamlNode.Scalar scalar
                && (scalar.isNull() || scalar.text().isEmpty()))) {
            context.errors()
                    .addUnreadable(document.location(), "a file must be a mapping of sections, such as 'world:'");
        }
    }

    private void addSection(YamlValue section) {
        String name = section.label();
        if (name.equals(FORMAT.name())) {
            SkipValueException.orNull(() -> FORMAT.valueSchema().read(section));
        } else if (!sectionNames.contains(name)) {
            context.errors().add(section.labelLocation(), NameSuggester.unknownMessage("section", name, sectionNames));
        } else if (!section.isNull()) {
            firstLocations.putIfAbsent(name, section.labelLocation());
            Map<String, YamlNode.Entry> merged = entriesBySection.computeIfAbsent(name, key -> new LinkedHashMap<>());
            Map<String, YamlNode.Entry> entries = SkipValueException.orNull(section::entries);
            if (entries != null) {
                entries.values().forEach(entry -> YamlFile.addOnce(merged, entry, context.errors()));
            }
        }
    }

    boolean has(String section) {
        return firstLocations.containsKey(section);
    }

    /** Returns a section's entries from all files as one mapping, which is empty if no file has the section. */
    YamlValue section(String name) {
        SourceLocation location = firstLocations.getOrDefault(name, start);
        return new YamlValue(
                new YamlNode.Mapping(location, entriesBySection.getOrDefault(name, Map.of())),
                name,
                location,
                false,
                context);
    }
}
