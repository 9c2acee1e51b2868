package dev.teem.content.section;

import dev.teem.content.Spelling;
import dev.teem.content.folder.Folder;
import dev.teem.content.format.Abandoned;
import dev.teem.content.format.Faults;
import dev.teem.content.format.Key;
import dev.teem.content.format.Node;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Place;
import dev.teem.content.format.ReadBudget;
import dev.teem.content.format.Scope;
import dev.teem.content.format.Value;
import dev.teem.content.format.YamlFile;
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
    static final Key<Integer> FORMAT = Key.withDefault(
            "format",
            Numbers.POSITIVE.where(
                    n -> n == 1, n -> "format " + n + " is newer than this release, which reads format 1"),
            "1",
            "The version of the content format.");

    private final Scope scope;
    private final Set<String> sectionNames;
    private final Map<String, Map<String, Node.Entry>> entriesBySection = new HashMap<>();
    private final Map<String, Place> firstPlaces = new HashMap<>();
    private final Place start;

    MergedFiles(Folder folder, Set<String> sectionNames, Scope scope, ReadBudget budget) {
        this.scope = scope;
        this.sectionNames = sectionNames;
        Faults faults = scope.faults();
        List<String> paths = folder.yamlFiles(faults);
        start = Place.startOf(folder.shownAs(paths.isEmpty() ? "" : paths.get(0)));
        if (paths.isEmpty() && faults.isEmpty()) {
            faults.addUnreadable(start, "the folder holds no .yaml or .yml file");
        }
        for (String path : paths) {
            String file = folder.shownAs(path);
            try {
                byte[] bytes = folder.bytes(path);
                budget.reserve(bytes.length);
                YamlFile.parse(file, bytes, faults, budget).forEach(this::addDocument);
            } catch (IOException e) {
                faults.addUnreadable(Place.startOf(file), "the file " + e.getMessage());
            } catch (ReadBudget.Exceeded e) {
                faults.addLast(Place.startOf(file), "the file " + e.getMessage());
                return;
            }
        }
    }

    private void addDocument(Node document) {
        if (document instanceof Node.Mapping sections) {
            sections.entries().values().forEach(entry -> addSection(Value.of(entry, scope)));
        } else if (!(document instanceof Node.Scalar scalar
                && (scalar.isNull() || scalar.text().isEmpty()))) {
            scope.faults().addUnreadable(document.place(), "a file must be a mapping of sections, such as 'world:'");
        }
    }

    private void addSection(Value section) {
        String name = section.label();
        if (name.equals(FORMAT.name())) {
            Abandoned.orNull(() -> FORMAT.type().read(section));
        } else if (!sectionNames.contains(name)) {
            scope.faults().add(section.labelPlace(), Spelling.unknown("section", name, sectionNames));
        } else if (!section.isNull()) {
            firstPlaces.putIfAbsent(name, section.labelPlace());
            Map<String, Node.Entry> merged = entriesBySection.computeIfAbsent(name, key -> new LinkedHashMap<>());
            Map<String, Node.Entry> entries = Abandoned.orNull(section::entries);
            if (entries != null) {
                entries.values().forEach(entry -> YamlFile.addOnce(merged, entry, scope.faults()));
            }
        }
    }

    boolean has(String section) {
        return firstPlaces.containsKey(section);
    }

    /** Returns a section's entries from all files as one mapping, which is empty if no file has the section. */
    Value section(String name) {
        Place place = firstPlaces.getOrDefault(name, start);
        return new Value(
                new Node.Mapping(place, entriesBySection.getOrDefault(name, Map.of())), name, place, false, scope);
    }
}
