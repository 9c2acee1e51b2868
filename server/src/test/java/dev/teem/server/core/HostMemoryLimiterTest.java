package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.PendingLoadCache;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.BatchResultsLoad;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.ReserveCommand;
import dev.teem.server.core.command.host.SetStateCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.inventory.Inventory;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.ClaimPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What hosts add to a world is bounded by a share of the heap, and what is already stored is kept. */
class HostMemoryLimiterTest {
    private static final long HEAP_BYTES = 10 << 20;

    private final Scene scene = Scene.of(Scene.MEADOW.replace("spaces:\n", """
            spaces:
              cellar: {template: true, terrain: {flat: {height: 10, ground: stone}}}
            """)).restartWithHeap(HEAP_BYTES);

    private List<Result> batch(int count, IntFunction<Command> command) {
        return scene.batch(IntStream.range(0, count).mapToObj(command).toArray(Command[]::new));
    }

    private static SpawnCommand savedPost() {
        return new SpawnCommand("meadow", "post", "", 0, at(0, 0), true, false, 0);
    }

    private static Map<String, Integer> kinds(int count) {
        return IntStream.range(0, count).boxed().collect(Collectors.toMap(i -> "item-" + i, i -> 1));
    }

    /** Checks that the last commands were refused for memory, and returns how many ran. */
    private static long countUntilFull(List<Result> results) {
        var last = results.get(results.size() - 1).refusal();
        assertThat(last.code()).isEqualTo(Refusal.Code.LIMIT);
        assertThat(last.message()).contains("limited to 2 MiB");
        return results.stream().filter(result -> result.refusal() == null).count();
    }

    @Test
    void spawnsStopAtTheLimitAndGoOnOnceSomeAreRemoved() {
        var results = batch(5000, i -> savedPost());
        assertThat(countUntilFull(results)).isBetween(2000L, 4000L);

        batch(100, i -> new RemoveCommand(results.get(i).id()));

        scene.runSeconds(1).host(savedPost());
    }

    @Test
    void attributesCountOverAllEntitiesAndCanBeClearedAtTheLimit() {
        var posts = batch(1000, i -> savedPost());
        Function<Bytes, IntFunction<Command>> set = value ->
                i -> new SetStateCommand(posts.get(i).id(), null, null, null, null, null, null, Map.of("a", value));

        assertThat(countUntilFull(batch(1000, set.apply(new Bytes(new byte[4000])))) * 4000)
                .isLessThan(HEAP_BYTES / 5);
        assertThat(batch(1000, set.apply(Bytes.EMPTY))).containsOnly(Result.DONE);
    }

    @Test
    void spacesAndClaimsCountToo() {
        assertThat(countUntilFull(batch(200, i -> new CreateSpaceCommand("den-" + i, "cellar", i))))
                .isBetween(10L, 100L);

        long post = scene.restart().spawn("post", at(0, 0)).id();
        countUntilFull(batch(
                5000,
                i -> new ReserveCommand(
                        ClaimAction.CLAIM, post, new ClaimKey(0, "", new ClaimPart.Job("job-" + i), ""), 0, 1000)));
    }

    @Test
    void aWorldThatIsOverTheLimitOpensWholeAndStillPays() {
        long ada = scene.restartWithHeap(1L << 30).join("ada").id();
        scene.host(new ChangeInventoryCommand(ada, Map.of("gold", 1)));
        batch(3600, i -> savedPost());

        scene.restartWithHeap(HEAP_BYTES);

        assertThat(scene.living("post")).hasSize(3600);
        assertThat(scene.refusalOf(savedPost()).code()).isEqualTo(Refusal.Code.LIMIT);
        assertThat(scene.host(new ChangeInventoryCommand(ada, Map.of("gold", 1)))
                        .inventory())
                .containsEntry("gold", 2);
    }

    @Test
    void aBatchWaitsUntilOtherOfflinePlayersHaveLeftMemory() {
        scene.restartWithHeap(1L << 30);
        var ids =
                Stream.of("a", "b", "c", "d").map(name -> scene.join(name).id()).toList();
        ids.forEach(id -> scene.host(new ChangeInventoryCommand(id, kinds(10_000))));
        scene.restartWithHeap(HEAP_BYTES);

        for (long id : ids) {
            assertThat(scene.host(new ChangeInventoryCommand(id, Map.of())).inventory())
                    .hasSize(10_000);
            assertThat(scene.world().players().playerCache().inMemory()).hasSizeLessThan(4);
        }
    }

    @Test
    void aBatchReadsOnlyAFewRecordsAtATime() {
        var loadsOfTicks = new ArrayList<Integer>();
        scene.onTick(output -> loadsOfTicks.add(output.loads().size()));

        var results = batch(100, i -> new ChangeInventoryCommand(1000 + i, Map.of()));

        assertThat(results).hasSize(100).allMatch(result -> result.refusal().code() == Refusal.Code.NOT_FOUND);
        assertThat(loadsOfTicks).contains(8).allMatch(loads -> loads <= 8);
    }

    @Test
    void anInventoryTakesNoKindPastItsLimitAndAStoredOneKeepsAll() {
        var full = Inventory.copyOf(kinds(Inventory.MAX_KINDS + 5), () -> {});

        assertThat(full.change(Map.of("gold", 1)).message()).contains("at most 10000 kinds");
        assertThat(full.change(Map.of("item-1", 4, "item-2", -1))).isNull();
        assertThat(full.items()).hasSize(Inventory.MAX_KINDS + 4);
    }

    @Test
    void onlySoManyMissingRecordsAreRemembered() {
        var lookups = new PendingLoadCache<Integer>(new Clock(20, 0, 0), load -> {});

        IntStream.range(0, 40_000).forEach(lookups::markMissing);

        assertThat(lookups.isMissingElseRequest(0, new BatchResultsLoad(""))).isFalse();
        assertThat(lookups.isMissingElseRequest(39_999, new BatchResultsLoad("")))
                .isTrue();
    }

    @Test
    void playersWithVeryManyItemsJoinOnlyAsMemoryAllowsWhileAnOrdinaryOneGetsIn() {
        scene.restartWithHeap(1 << 30).join("plain");
        for (int i = 0; i < 8; i++) {
            scene.host(new ChangeInventoryCommand(scene.join("rich-" + i).id(), kinds(8000)));
        }
        scene.restartWithHeap(HEAP_BYTES);

        var sessions = IntStream.range(0, 8)
                .mapToObj(i -> scene.connect("rich-" + i, ""))
                .toList();
        scene.runTicks(5).join("plain");
        scene.join("newcomer");

        var playerCache = scene.world().players().playerCache();
        assertThat(playerCache.online()).hasSize(3 + 2);
        assertThat(((SessionEvent.Disconnected) scene.awaitSessionEvent(sessions.get(7)))
                        .why()
                        .message())
                .contains("a quarter of the server's heap");
        sessions.forEach(session -> scene.send(new Input.Leave(session)));
        scene.runSeconds(90);
        assertThat(scene.join("rich-7").items()).hasSize(8000);
    }

    @Test
    void thePetsOfAPlayerWhoHasJustLeftStillCount() {
        var ada = scene.join("ada");
        var attributes = Map.of("story", new Bytes(new byte[4000]));
        var pets = batch(256, i -> new SpawnCommand("meadow", "post", "", 0, at(0, 0), true, false, ada.id()));
        batch(256, i -> new SetStateCommand(pets.get(i).id(), null, null, null, null, null, null, attributes));
        ada.leave();

        long room = countUntilFull(batch(4000, i -> savedPost()))
                + countUntilFull(scene.runSeconds(2).batch(savedPost()));

        assertThat(room).isLessThan(1500);
    }
}
