package dev.teem.server.runtime;

import dev.teem.content.Plural;
import dev.teem.server.admin.world.ClusterNode;
import dev.teem.server.admin.world.NodeAnswers;
import dev.teem.server.cluster.node.ContentHash;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one node has read from its content folder for a reload of the cluster.
 *
 * @param running the content that the node runs now
 * @param hash the hash of what it has read, or "" if there are faults
 * @param fileHashes the hash of each file, by its path, so that a difference can be named
 */
record ContentOffer(ContentVersion running, String hash, Map<String, String> fileHashes, List<String> faults) {
    private static final int MAX_FILES_NAMED = 5;

    static ContentOffer of(ContentVersion running, SortedMap<String, byte[]> files) {
        var fileHashes = new TreeMap<String, String>();
        files.forEach((path, bytes) -> fileHashes.put(path, ContentHash.of(new TreeMap<>(Map.of(path, bytes)))));
        return new ContentOffer(running, ContentHash.of(files), fileHashes, List.of());
    }

    static ContentOffer faulty(ContentVersion running, List<String> faults) {
        return new ContentOffer(running, "", Map.of(), faults);
    }

    /** Returns why the nodes' offers cannot be applied, or nothing if all nodes have read the same valid content. */
    static List<String> objectionsTo(NodeAnswers<ContentOffer> offers) {
        var objections = new ArrayList<String>();
        offers.unanswered().forEach(missing -> objections.add(missing.describe()));

        var nodesByFault = new LinkedHashMap<String, List<ClusterNode>>();
        var nodesByHash = new LinkedHashMap<String, List<ClusterNode>>();
        offers.byNode().forEach((node, offer) -> {
            offer.faults.stream()
                    .distinct()
                    .forEach(fault -> nodesByFault
                            .computeIfAbsent(fault, unused -> new ArrayList<>())
                            .add(node));
            if (offer.faults.isEmpty()) {
                nodesByHash
                        .computeIfAbsent(offer.hash, unused -> new ArrayList<>())
                        .add(node);
            }
        });
        nodesByFault.forEach((fault, nodes) -> objections.add("On " + addressesOf(nodes) + ": " + fault));

        var groups = List.copyOf(nodesByHash.values());
        groups.stream()
                .skip(1)
                .forEach(nodes -> objections.add("The content on " + addressesOf(nodes)
                        + " differs from that on " + addressesOf(groups.get(0)) + " in "
                        + offerOf(nodes, offers).filesThatDifferFrom(offerOf(groups.get(0), offers)) + "."));
        return objections;
    }

    private static ContentOffer offerOf(List<ClusterNode> nodes, NodeAnswers<ContentOffer> offers) {
        return Objects.requireNonNull(offers.byNode().get(nodes.get(0)));
    }

    private static String addressesOf(List<ClusterNode> nodes) {
        return nodes.stream().map(ClusterNode::address).collect(Collectors.joining(", "));
    }

    private String filesThatDifferFrom(ContentOffer other) {
        var paths = Stream.concat(fileHashes.keySet().stream(), other.fileHashes.keySet().stream())
                .distinct()
                .filter(path -> !Objects.equals(fileHashes.get(path), other.fileHashes.get(path)))
                .sorted()
                .toList();
        return Plural.listUpTo(MAX_FILES_NAMED, paths);
    }
}
