package dev.teem.server.core.population;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.Rule;
import dev.teem.content.condition.Facts;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Tenure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Plans one spawn attempt: picks a rule, finds cells for the herd, reserves room under each cap and queues the spawns.
 */
final class Muster {
    private static final int PROBES_PER_MEMBER = 8;

    /**
     * A herd must be placed within one tick, so the search for its members stops after spending this much of the cell
     * budget.
     */
    private static final int MAX_HERD_CELLS = 1 << 16;

    /** The cost of starting a turn, in terrain reads. Each listed point or player adds one read. */
    private static final int READS_PER_TURN = 16;

    private static final int READS_PER_ATOM = 4;

    /**
     * The result of a spawn request.
     *
     * @param unfinished whether nothing was queued because the budget ran out or the terrain was still loading
     */
    record Yield(int queued, boolean unfinished) {}

    private final long seed;
    private final Clock clock;
    private final Ecology ecology;
    private final Census census;
    private final Shares shares;
    private final Scout scout;
    private final Survey survey;
    private final Witnesses witnesses;
    private final SpawnQueue queue;

    Muster(Habitat habitat, Census census, Shares shares, Scout scout, Witnesses witnesses, SpawnQueue queue) {
        this.seed = habitat.seed();
        this.clock = habitat.clock();
        this.ecology = habitat.ecology();
        this.census = census;
        this.shares = shares;
        this.scout = scout;
        this.survey = new Survey(clock, habitat.terrain(), habitat.entities(), habitat.interest(), queue);
        this.witnesses = witnesses;
        this.queue = queue;
    }

    Dice diceFor(Lot lot, String purpose) {
        return new Dice(seed, purpose, Dice.hash(lot.breeder.id(), lot.player), clock.now());
    }

    boolean hasBudget() {
        return scout.hasBudget();
    }

    /** Charges the budget for starting a turn that scans this many listed points, players or columns. */
    void chargeTurn(int things) {
        scout.chargeOverhead((long) READS_PER_TURN + things);
    }

    Yield answer(Call call) {
        return new Turn(call).take();
    }

    private final class Turn {
        private final Call call;
        private final Dice dice;
        private final Rule rule;
        private final Size size;
        private final Map<Reason, Integer> counts = new LinkedHashMap<>();
        private final ArrayDeque<TurnReport.Sample> samples = new ArrayDeque<>(TurnReport.MOST_SAMPLES);
        private final Set<Cell> used = new HashSet<>();
        private int queued;
        private int tried;
        private boolean capped;

        Turn(Call call) {
            this.call = call;
            this.dice = diceFor(call.lot(), "turn");
            this.rule = Draws.rule(call.rules(), dice);
            this.size = Entity.sizeOf(rule.archetype());
        }

        Yield take() {
            var prospects = call.lot().prospects;
            var leads = prospects.takeLeads(call.ground()).iterator();
            long probes = Math.min(call.ground().size(), prospects.probes(Math.min(call.room(), call.pace())));
            int herdSize = drawHerdSize();
            boolean overBudget = false;
            while (!capped && wantsAnotherHerd() && (leads.hasNext() || probes > 0)) {
                if (!scout.hasBudgetFor(1 + (herdSize - 1) * PROBES_PER_MEMBER)) {
                    overBudget = true;
                    break;
                }
                // Mix retries with fresh stacks, so that under a tight budget retries that keep failing cannot use up
                // every turn.
                boolean lead = leads.hasNext() && (probes == 0 || dice.chance(0.5));
                probes -= lead ? 0 : 1;
                if (gatherHerd(lead ? leads.next() : call.ground().next(), herdSize)) {
                    herdSize = drawHerdSize();
                }
            }
            if (tried > 0) {
                prospects.noteTurn(queued > 0 || capped);
                var report = new TurnReport(rule, call.rules(), queued, counts, List.copyOf(samples));
                call.lot().breeder.ledger().noteTurn(clock.now(), report);
            }
            boolean loading = 2 * counts.getOrDefault(Reason.of(Rejection.NO_TERRAIN), 0) > tried;
            return new Yield(queued, queued == 0 && (overBudget || loading));
        }

        /**
         * Returns whether to try another herd. Only the first herd may exceed the preferred count. A later herd starts
         * only if the largest possible size fits, so that herd sizes are not skewed.
         */
        private boolean wantsAnotherHerd() {
            return queued < call.room() && (queued == 0 || queued + rule.herd().max() <= call.pace());
        }

        private int drawHerdSize() {
            int fitsOneTick = Math.max(rule.herd().min(), census.caps().spawnsPerTick());
            return Math.min(Math.min(dice.roll(rule.herd()), fitsOneTick), call.room() - queued);
        }

        private boolean gatherHerd(Box stack, int herdSize) {
            var members = new ArrayList<Herd.Member>();
            if (!recruit(stack, members)) {
                return false;
            }
            var leader = members.get(0).cell();
            if (herdSize > 1) {
                int blocks = (int) Math.ceil(2 + StrictMath.sqrt(herdSize) * size.widthInBlocks());
                var near = call.ground().around(leader, blocks, dice);
                long probes = Math.min(near.size(), (herdSize - 1L) * PROBES_PER_MEMBER);
                long lastCell = (long) scout.spent() + MAX_HERD_CELLS;
                while (!capped && members.size() < herdSize && probes-- > 0 && scout.spent() < lastCell) {
                    recruit(near.next(), members);
                }
            }
            int minimum = Math.min(rule.herd().min(), herdSize);
            if (members.size() < minimum) {
                for (var member : members) {
                    census.cancel(member.ticket());
                    used.remove(member.cell());
                }
                reject(leader, Reason.of(Rejection.HERD));
                return false;
            }
            queue.add(new Herd(call, rule, members, minimum, clock.now()));
            queued += members.size();
            return true;
        }

        /**
         * Tries to add one herd member at a cell of the stack. Visibility is tested last, because only that test costs
         * rays.
         */
        private boolean recruit(Box stack, List<Herd.Member> members) {
            var cell = scout.floorIn(stack, dice);
            if (used.contains(cell)) {
                return false;
            }
            tried++;
            var rejection = scout.inspect(call, rule, cell);
            if (rejection != null) {
                return reject(cell, Reason.of(rejection));
            }
            var view = survey.of(cell, members);
            var facts = new Facts(view);
            String atom = rule.conditions().firstFailure(facts);
            var variant = atom == null ? rule.archetype().variantFor(facts) : null;
            scout.chargeConditions(view.reads() + (long) READS_PER_ATOM * facts.atomsTested());
            if (view.lacksTerrain()) {
                return reject(cell, Reason.of(Rejection.NO_TERRAIN));
            } else if (atom != null) {
                return reject(cell, new Reason(Rejection.CONDITION, atom + " of rule " + rule.name()));
            }
            var feet = Position.floorOf(cell);
            var category = rule.category();
            var share = call.tenure() == Tenure.AMBIENT
                    ? shares.nearestWithRoom(feet, call.farthest(rule), category)
                    : null;
            var cap = census.capAgainst(call.tenure(), category, share);
            if (cap == null && witnesses.wouldSee(size, feet)) {
                return reject(cell, Reason.of(Rejection.IN_VIEW));
            }
            if (share != null) {
                share.ask(category.name(), call.nextCallTick());
            }
            if (cap != null) {
                capped = cap.rejection().endsTurn();
                return reject(cell, cap);
            }
            var point = call.ground() instanceof Ground.Listed ? cell : null;
            var ticket = new Ticket(call.tenure(), rule.name(), category.name(), call.lot(), point, share);
            census.reserve(ticket);
            members.add(new Herd.Member(rule.archetype(), variant == null ? "" : variant.name(), cell, ticket));
            return used.add(cell);
        }

        private boolean reject(Cell cell, Reason reason) {
            ecology.countRejection(reason.rejection());
            counts.merge(reason, 1, Integer::sum);
            if (samples.size() == TurnReport.MOST_SAMPLES) {
                samples.remove();
            }
            samples.add(new TurnReport.Sample(cell, reason));
            if (reason.rejection().passes()) {
                call.lot().prospects.noteStandable(cell);
            }
            return false;
        }
    }
}
