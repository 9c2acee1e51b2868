package dev.teem.content.format;

import dev.teem.content.NameSuggester;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Parses one YAML file into {@link YamlNode} trees. It works from the parser's events instead of its finished tree, so that
 * the limits on nesting and aliases apply before the stack or the heap is exhausted.
 */
public final class YamlFile {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_VALUES = 2_000_000;
    private static final int MAX_INTERNED_TEXTS = 10_000;
    private static final int MAX_ALIASED_VALUES = 1_000_000;

    /**
     * A long text counts as one more value for every this many characters, since each use of an alias reads it again.
     */
    private static final int CHARACTERS_PER_VALUE = 128;

    // Estimates of the memory for a node together with the definition that is made of it.
    private static final int SCALAR_BYTES = 128;
    private static final int COLLECTION_BYTES = 512;
    private static final int ALIASED_VALUE_BYTES = 96;

    // The parser's memory for each byte of a file: throughout, and for a moment if the file is one long line.
    private static final int PARSER_BYTES_PER_BYTE = 4;
    private static final int PARSER_PEAK_BYTES_PER_BYTE = 12;

    private static final String NULL_TAG = "tag:yaml.org,2002:null";

    /** A node with the number of values and levels that it has once its aliases are expanded. */
    private record SizedNode(YamlNode node, long values, int levels) {}

    private final String file;
    private final byte[] bytes;
    private final YamlUnicodeReader reader;
    private final ErrorCollector errors;
    private final ReadBudget budget;
    private final Iterator<Event> events;
    private final Map<String, SizedNode> anchors = new HashMap<>();
    private final Map<String, String> internedTexts = new HashMap<>();
    private int values;
    private long aliasedValues;

    private YamlFile(String file, byte[] bytes, ErrorCollector errors, ReadBudget budget) {
        this.budget = budget;
        this.file = file;
        this.bytes = bytes;
        this.reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes));
        this.errors = errors;
        // A large buffer needs few refills. The parser copies what it holds on each refill, which is quadratic in a
        // long line.
        var settings = LoadSettings.builder()
                .setBufferSize(Math.max(1024, bytes.length / 8))
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        this.events = new Parse(settings).parseReader(reader).iterator();
    }

    /** Parses text that ships with the server, and so needs no budget. */
    public static List<YamlNode> parse(String file, byte[] bytes, ErrorCollector errors) {
        return parse(file, bytes, errors, new ReadBudget(Long.MAX_VALUE));
    }

    /** Returns the file's YAML documents, or none if the file is empty or cannot be parsed. */
    public static List<YamlNode> parse(String file, byte[] bytes, ErrorCollector errors, ReadBudget budget) {
        long parserBytes = (long) PARSER_BYTES_PER_BYTE * bytes.length;
        budget.requireRoom((long) PARSER_PEAK_BYTES_PER_BYTE * bytes.length);
        budget.reserve(parserBytes);
        try {
            return new YamlFile(file, bytes, errors, budget).documents();
        } catch (SkipValueException e) {
            return List.of();
        } finally {
            budget.release(parserBytes);
        }
    }

    private List<YamlNode> documents() {
        var documents = new ArrayList<YamlNode>();
        try {
            while (events.hasNext()) {
                if (events.next() instanceof NodeEvent start) {
                    documents.add(node(start, 0).node());
                }
            }
        } catch (YamlEngineException | IllegalArgumentException e) {
            new SyntaxErrors(file, bytes, reader.getEncoding()).report(e, errors);
            return List.of();
        }
        return documents;
    }

    private SizedNode node(NodeEvent event, int depth) {
        SourceLocation location = locationOf(event.getStartMark());
        if (++values > MAX_VALUES) {
            throw refuse(location, "more than " + MAX_VALUES + " values in one file; split it");
        }
        if (event instanceof AliasEvent alias) {
            return expand(alias.getAlias().getValue(), location, depth);
        }
        SizedNode measured;
        if (event instanceof ScalarEvent scalar) {
            refuseTag(scalar.getTag(), location);
            boolean taggedNull = scalar.getTag().equals(Optional.of(NULL_TAG));
            String word = taggedNull ? "" : intern(scalar.getValue());
            budget.reserve(SCALAR_BYTES + 2L * word.length());
            var node = new YamlNode.Scalar(location, word, taggedNull || scalar.isPlain());
            measured = new SizedNode(node, 1 + word.length() / CHARACTERS_PER_VALUE, 0);
        } else {
            refuseTag(((CollectionStartEvent) event).getTag(), location);
            budget.reserve(COLLECTION_BYTES);
            measured = collection(event instanceof MappingStartEvent, location, depth + 1);
        }
        event.getAnchor().ifPresent(anchor -> {
            budget.reserve(SCALAR_BYTES);
            anchors.put(anchor.getValue(), measured);
        });
        return measured;
    }

    /**
     * Returns a shared copy of the text. A large file repeats a few keys and names, whose copies would take half of its
     * memory.
     */
    private String intern(String word) {
        return internedTexts.size() < MAX_INTERNED_TEXTS
                ? internedTexts.computeIfAbsent(word, first -> first)
                : internedTexts.getOrDefault(word, word);
    }

    private SizedNode expand(String anchor, SourceLocation location, int depth) {
        SizedNode target = anchors.get(anchor);
        if (target == null) {
            throw refuse(location, "the alias " + NameSuggester.quote(anchor) + " names no anchor that ends before it");
        }
        aliasedValues += target.values();
        if (aliasedValues > MAX_ALIASED_VALUES) {
            throw refuse(location, "aliases expand to more than " + MAX_ALIASED_VALUES + " values");
        }
        checkDepth(depth + target.levels(), location);
        budget.reserve(ALIASED_VALUE_BYTES * target.values() + (target.levels() > 0 ? COLLECTION_BYTES : 0));
        return target;
    }

    private SizedNode collection(boolean mapping, SourceLocation location, int depth) {
        checkDepth(depth, location);
        var children = new ArrayList<YamlNode>();
        long size = 1;
        int levels = 0;
        for (Event event = events.next(); !(event instanceof CollectionEndEvent); event = events.next()) {
            SizedNode child = node((NodeEvent) event, depth);
            children.add(child.node());
            size += child.values();
            levels = Math.max(levels, child.levels());
        }
        YamlNode node =
                mapping ? new YamlNode.Mapping(location, entries(children)) : new YamlNode.Sequence(location, children);
        return new SizedNode(node, size, levels + 1);
    }

    private Map<String, YamlNode.Entry> entries(List<YamlNode> keysAndValues) {
        var entries = new LinkedHashMap<String, YamlNode.Entry>();
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            if (!(keysAndValues.get(i) instanceof YamlNode.Scalar key)) {
                throw refuse(keysAndValues.get(i).location(), "a key must be a name, not a list or mapping");
            }
            addOnce(entries, new YamlNode.Entry(key, keysAndValues.get(i + 1)), errors);
        }
        YamlNode.Entry merge = entries.remove("<<");
        if (merge != null) {
            for (YamlNode base :
                    merge.value() instanceof YamlNode.Sequence list ? list.items() : List.of(merge.value())) {
                if (!(base instanceof YamlNode.Mapping mapping)) {
                    throw refuse(merge.key().location(), "'<<' takes a mapping or a list of mappings");
                }
                mapping.entries().forEach(entries::putIfAbsent);
            }
        }
        return entries;
    }

    /** Adds an entry. If its key is already there, records an error with both locations instead. */
    public static void addOnce(Map<String, YamlNode.Entry> entries, YamlNode.Entry entry, ErrorCollector errors) {
        YamlNode.Scalar key = entry.key();
        YamlNode.Entry first = entries.putIfAbsent(key.text(), entry);
        if (first != null) {
            errors.add(
                    key.location(),
                    NameSuggester.quote(key.text()) + " is defined twice; first at "
                            + first.key().location());
        }
    }

    private void checkDepth(int depth, SourceLocation location) {
        if (depth > MAX_DEPTH) {
            throw refuse(location, "nesting is deeper than the limit of " + MAX_DEPTH);
        }
    }

    private void refuseTag(Optional<String> tag, SourceLocation location) {
        if (tag.isPresent() && !tag.get().matches("!|tag:yaml\\.org,2002:(str|int|float|bool|null|map|seq)")) {
            throw refuse(location, "the tag " + NameSuggester.quote(tag.get()) + " is not supported");
        }
    }

    private SourceLocation locationOf(Optional<Mark> mark) {
        return SyntaxErrors.locationOf(file, mark);
    }

    private SkipValueException refuse(SourceLocation location, String message) {
        errors.addUnreadable(location, message);
        return new SkipValueException();
    }
}
