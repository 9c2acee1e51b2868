package dev.teem.content.condition;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Detects spawn conditions that no cell can meet, such as both day and night. It tries the sample values of each fact
 * in turn. Different facts are assumed to be independent and a long search gives up, so it may miss a contradiction but
 * never reports a false one.
 */
final class ContradictionChecker {
    private static final int MAX_STEPS = 200_000;
    private static final int MAX_STEPS_PER_CLAUSE = 500;
    private static final int MAX_FACTS = 64;

    private enum Truth {
        FALSE,
        UNKNOWN,
        TRUE
    }

    private final Clause root;
    private final Map<Object, Set<Object>> samplesByFact = new LinkedHashMap<>();
    private final Map<Object, Object> assumed = new HashMap<>();
    private final int maxSteps;
    private int steps;
    private long clauses;

    private ContradictionChecker(Clause root, int maxSteps) {
        this.maxSteps = maxSteps;
        this.root = root;
        collectSamples(root);
    }

    /** Returns how many clauses the search for a contradiction evaluates. */
    static int stepsFor(Clause clause) {
        var search = new ContradictionChecker(clause, MAX_STEPS);
        search.mayHold(List.copyOf(search.samplesByFact.keySet()));
        return search.steps;
    }

    static boolean isContradictory(Clause clause) {
        return isContradictory(clause, MAX_STEPS);
    }

    static boolean isContradictory(Clause clause, int maxSteps) {
        var search = new ContradictionChecker(clause, maxSteps);
        return search.samplesByFact.size() <= MAX_FACTS && !search.mayHold(List.copyOf(search.samplesByFact.keySet()));
    }

    private void collectSamples(Clause clause) {
        clauses++;
        if (clause instanceof LeafCondition<?> leaf) {
            samplesByFact
                    .computeIfAbsent(leaf.factKey(), fact -> new LinkedHashSet<>())
                    .addAll(leaf.samples());
        } else if (clause instanceof Clause.Not not) {
            collectSamples(not.part());
        } else if (clause instanceof Clause.Any any) {
            any.parts().forEach(this::collectSamples);
        } else {
            ((Clause.All) clause).parts().forEach(this::collectSamples);
        }
    }

    private boolean mayHold(List<Object> openFacts) {
        if (steps > Math.min(maxSteps, MAX_STEPS_PER_CLAUSE * clauses)) {
            return true;
        }
        Truth truth = truthOf(root);
        if (truth != Truth.UNKNOWN) {
            return truth != Truth.FALSE;
        }
        Object fact = openFacts.get(0);
        for (Object sample : samplesByFact.getOrDefault(fact, Set.of())) {
            assumed.put(fact, sample);
            if (mayHold(openFacts.subList(1, openFacts.size()))) {
                return true;
            }
        }
        assumed.remove(fact);
        return false;
    }

    private Truth truthOf(Clause clause) {
        steps++;
        if (clause instanceof LeafCondition<?> leaf) {
            return truthOfLeaf(leaf);
        }
        if (clause instanceof Clause.Not not) {
            Truth inner = truthOf(not.part());
            return inner == Truth.UNKNOWN ? inner : inner == Truth.TRUE ? Truth.FALSE : Truth.TRUE;
        }
        if (clause instanceof Clause.Any any) {
            return any.parts().stream().map(this::truthOf).max(Truth::compareTo).orElse(Truth.FALSE);
        }
        return ((Clause.All) clause)
                .parts().stream().map(this::truthOf).min(Truth::compareTo).orElse(Truth.TRUE);
    }

    // The conditions on one fact share a class, and the samples came from those conditions.
    @SuppressWarnings("unchecked")
    private <V> Truth truthOfLeaf(LeafCondition<V> leaf) {
        V value = (V) assumed.get(leaf.factKey());
        if (value == null) {
            return Truth.UNKNOWN;
        }
        return leaf.accepts(value) ? Truth.TRUE : Truth.FALSE;
    }
}
