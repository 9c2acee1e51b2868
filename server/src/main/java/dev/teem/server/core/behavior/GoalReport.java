package dev.teem.server.core.behavior;

import java.util.List;

/**
 * What one creature's goals were doing at its last update, in words for an operator.
 *
 * @param running the running goal and its target, such as "follow: catching up with wolf 12", or "none"
 * @param higher for each goal above the running one, in order, its name and why it is not running
 * @param threat whom the creature has threat on and how much, or "" for nobody
 */
public record GoalReport(String running, List<String> higher, String threat) {
    static final GoalReport NONE = new GoalReport("none", List.of(), "");
}
