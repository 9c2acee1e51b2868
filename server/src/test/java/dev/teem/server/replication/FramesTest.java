package dev.teem.server.replication;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Vanish;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.SignalCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.sight.ViewDirection;
import dev.teem.server.net.mapping.ProtoMapper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FramesTest {
    private final ReplicationFixture fixture = new ReplicationFixture();
    private final Scene scene = fixture.scene;

    @AfterEach
    void close() {
        fixture.close();
    }

    private CheckedClient subscribed(String name) {
        var client = fixture.join(name);
        client.actor.subscribe(1);
        scene.runTicks(1);
        return client;
    }

    @Test
    void aPlayerKnowsOnlyTheirOwnAvatarUntilTheySubscribe() {
        var post = scene.spawn("post", at(3, 3));
        var ann = fixture.join("ann");

        var welcome = ann.copy.welcome();
        assertThat(welcome.getPlayer()).isEqualTo(ann.actor.id());
        assertThat(welcome.getWarp().getSpace()).isEqualTo("meadow");
        assertThat(welcome.getCatalog().getBlocksOrThrow("water").getLiquid()).isTrue();
        assertThat(welcome.getCatalog().getArchetypesOrThrow("ghoul").getHeight())
                .isEqualTo(2);
        assertThat(ann.frame().getReset()).isTrue();
        assertThat(ann.frame().getAppearedList())
                .extracting(Appear::getId, Appear::getCause)
                .containsExactly(tuple(ann.actor.id(), Appear.Cause.CAUSE_JOINED));

        scene.host(new DamageCommand(ann.actor.id(), 1, 0));
        assertThat(ann.frames()).anyMatch(frame -> frame.getHitsCount() == 1);

        ann.actor.subscribe(1);
        scene.runTicks(1);
        assertThat(ann.frame().getVanishedList()).isEmpty();
        assertThat(ann.frame().getAppearedList())
                .extracting(Appear::getId, Appear::getCause)
                .containsExactly(tuple(post.id(), Appear.Cause.CAUSE_SCOPE));
    }

    @Test
    void aScopeThatMovesKeepsTheCausesOfBirthsAndHidesThoseOfLosses() {
        var ann = subscribed("ann");
        var left = scene.spawn("post", at(-60, 0));
        var kept = scene.spawn("post", at(70, 0));
        var met = scene.spawn("post", at(200, 0));

        int batch = scene.post(
                "",
                new RemoveCommand(left.id()),
                new RemoveCommand(kept.id()),
                SpawnCommand.creature("meadow", "post", at(201, 0)),
                new TeleportCommand(ann.actor.id(), "", at(130, 0)));
        scene.runTicks(1);

        var frame = ann.frame();
        assertThat(frame.getVanishedList())
                .extracting(Vanish::getId, Vanish::getCause)
                .containsExactlyInAnyOrder(
                        tuple(left.id(), Vanish.Cause.CAUSE_SCOPE), tuple(kept.id(), Vanish.Cause.CAUSE_REMOVED));
        long born = scene.await(batch).results().get(2).id();
        assertThat(frame.getAppearedList())
                .extracting(Appear::getId, Appear::getCause)
                .containsExactlyInAnyOrder(
                        tuple(met.id(), Appear.Cause.CAUSE_SCOPE), tuple(born, Appear.Cause.CAUSE_PLACED));
    }

    @Test
    void aPlayersStepsReachThoseNearOnEveryTickAndTheOthersFourTimesASecond() {
        var ann = subscribed("ann");
        var near = subscribed("near");
        var far = subscribed("far");
        ann.actor.teleport(at(5, 5));
        far.actor.teleport(at(50, 5));
        scene.runSeconds(1);
        fixture.clients.forEach(client -> client.messages.clear());

        for (int step = 1; step <= 20; step++) {
            ann.actor.moveTo(at(5, 5).plus(0, 0, 16 * step));
            scene.runTicks(1);
        }

        assertThat(near.frames()).flatMap(Frame::getMotionsList).hasSizeGreaterThanOrEqualTo(20);
        assertThat(far.frames()).flatMap(Frame::getMotionsList).hasSize(4);
        scene.runTicks(4);
        assertThat(ProtoMapper.position(
                        far.copy.entity(ann.actor.id()).orElseThrow().positionAt(scene.now())))
                .isEqualTo(ann.actor.feet());
    }

    @Test
    void everyCopyIsRightWhenATicksFramesLeaveInSeveralFlushes() {
        var area = Box.between(at(-20, -20).cell(), at(20, 20).cell());
        for (int i = 0; i < 70; i++) {
            fixture.watch(fixture.connectAs(Role.OBSERVER), "meadow", area, 0);
        }
        var boar = scene.spawn("boar", at(3, 3));

        scene.host(new SteerCommand(boar.id(), at(9, 3), 0));
        scene.runTicks(3);

        assertThat(fixture.clients)
                .allSatisfy(client -> assertThat(client.frames())
                        .flatMap(Frame::getMotionsList)
                        .isNotEmpty());
    }

    @Test
    void aWalkFromOneRegionOfTheScopeToAnotherIsOneMotion() {
        var ann = subscribed("ann");
        var boar = scene.spawn("boar", at(3, 30));
        scene.runSeconds(1);
        ann.messages.clear();

        scene.host(new SteerCommand(boar.id(), at(-3, 30), 0));
        scene.runUntil(10, () -> scene.feetOf(boar).cellX() == -2);

        assertThat(ann.frames()).flatMap(Frame::getMotionsList).extracting("id").containsExactly(boar.id());
        assertThat(ann.frames()).flatMap(Frame::getAppearedList).isEmpty();
        assertThat(ann.frames()).flatMap(Frame::getVanishedList).isEmpty();
    }

    @Test
    void anIdleClientGetsAFrameEachSecondAndOneForEachView() {
        var ann = subscribed("ann");
        ann.messages.clear();
        scene.runSeconds(3);
        assertThat(ann.frames()).hasSize(3);

        ann.actor.moveTo(ann.actor.feet());
        scene.runTicks(1);
        assertThat(ann.frame().getViewSeq()).isEqualTo(1);
    }

    @Test
    void aRejoinWithTheOldSocketOpenLeavesOneAvatarAndSilencesTheOld() {
        var bob = subscribed("bob");
        var first = subscribed("ann");
        bob.messages.clear();

        var second = fixture.join("ann");
        first.messages.clear();
        second.actor.subscribe(1).look(90);
        scene.runSeconds(2);

        assertThat(first.messages).isEmpty();
        assertThat(second.copy.entities()).hasSize(2);
        assertThat(bob.frames())
                .isNotEmpty()
                .allMatch(frame -> frame.getAppearedCount() + frame.getVanishedCount() == 0);
    }

    @Test
    void aPlayerWhoLeavesAndReturnsInOneTickVanishesAndAppears() {
        var bob = subscribed("bob");
        long ann = subscribed("ann").actor.id();

        scene.post("", new TeleportCommand(ann, "moor", at(0, 0)), new TeleportCommand(ann, "meadow", at(5, 5)));
        scene.runTicks(1);

        assertThat(bob.frame().getVanishedList())
                .extracting(Vanish::getId, Vanish::getCause)
                .containsExactly(tuple(ann, Vanish.Cause.CAUSE_LEFT));
        assertThat(bob.frame().getAppearedList())
                .extracting(Appear::getId, Appear::getCause)
                .containsExactly(tuple(ann, Appear.Cause.CAUSE_JOINED));
    }

    @Test
    void hitsGoToTheVictimsRegionAndSignalsToTheirPlayer() {
        var ann = subscribed("ann");
        var bob = subscribed("bob");
        bob.actor.teleport(at(500, 0));
        var post = scene.spawn("post", at(3, 3));

        scene.batch(
                new DamageCommand(post.id(), 2, 0),
                new SignalCommand(new Signal(bob.actor.id(), "hello", Bytes.EMPTY)));

        assertThat(ann.frames().stream().flatMap(frame -> frame.getHitsList().stream()))
                .extracting("id", "amount")
                .containsExactly(tuple(post.id(), 2));
        assertThat(bob.frames().stream().flatMap(frame -> frame.getSignalsList().stream()))
                .extracting("topic")
                .containsExactly("hello");
        assertThat(ann.frames()).allMatch(frame -> frame.getSignalsCount() == 0);
        assertThat(bob.frames()).allMatch(frame -> frame.getHitsCount() == 0);
    }

    @Test
    void aWatcherWhoseSpaceIsDeletedGetsAnEmptyReset() {
        var eve = fixture.connectAs(Role.OBSERVER);
        scene.batch(
                new CreateSpaceCommand("den", "cellar", 1),
                SpawnCommand.creature("den", "post", Position.floorOf(0, 10, 0)));
        fixture.watch(eve, "den", Boxes.around(Cell.ORIGIN, 20), 1);
        scene.runSeconds(1);
        assertThat(eve.copy.entities()).hasSize(1);

        scene.post("", new DeleteSpaceCommand("den"));
        scene.runTicks(1);

        assertThat(eve.frame())
                .isEqualTo(
                        Frame.newBuilder().setTick(scene.now()).setReset(true).build());
    }

    @Test
    void onlyHostsHearHowFarTheDiskHasCome() {
        var host = fixture.connectAs(Role.HOST);
        var eve = fixture.connectAs(Role.OBSERVER);
        scene.runTicks(3);

        fixture.savedTick = 2;
        scene.runTicks(1);
        assertThat(host.frame().getSavedTick()).isEqualTo(2);
        scene.runSeconds(2);
        assertThat(eve.copy.savedTick()).isZero();
    }

    @Test
    void aReloadSendsTheCatalogOnce() {
        var ann = fixture.join("ann");

        scene.host(new ReloadCommand(Scene.read(ReplicationFixture.WORLD, "archetypes: {yak: {behavior: still}}")));
        scene.runSeconds(2);

        assertThat(ann.copy.catalog().getArchetypesMap()).containsKey("yak");
        assertThat(ann.messages).filteredOn(ServerMessage::hasCatalog).hasSize(1);
    }

    @Test
    void aPlayerAmongAHundredAndTenWalkersIsSentUnderAHundredBytesATick() {
        var strollers = "archetypes: {cow: {behavior: wander, speed: 2, rest: 0, roam: 16}}";
        try (var busy = new ReplicationFixture(strollers)) {
            var ann = busy.join("ann");
            ann.actor.subscribe(1).teleport(at(4040, 4040));
            for (int i = 0; i < 110; i++) {
                busy.scene.post("", SpawnCommand.creature("meadow", "cow", at(4020 + i % 10 * 8, 4020 + i / 10 * 8)));
            }
            busy.scene.runSeconds(5);
            ann.messages.clear();

            for (int tick = 0; tick < 200; tick++) {
                ann.actor.view(ann.actor.feet().plus(30, 0, 0), new ViewDirection(tick + 1, 0, 0));
                busy.scene.runTicks(1);
            }

            assertThat(ann.frames().stream().mapToInt(Frame::getMotionsCount).sum())
                    .isGreaterThan(350);
            int bytes = ann.messages.stream()
                    .mapToInt(message -> message.getSerializedSize() + 1)
                    .sum();
            assertThat(bytes / 200).isLessThan(100);
        }
    }
}
