package dev.teem.client;

import static dev.teem.client.RecordingListener.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.ClientMessage.BodyCase;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.View;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TeemClientTest {
    private final ScriptedServer server = new ScriptedServer("tcp", null);
    private final AtomicInteger tokens = new AtomicInteger();
    private final TeemClient client =
            server.client().token(() -> "token-" + tokens.incrementAndGet()).build();
    private final RecordingListener news = RecordingListener.of(client);
    private ScriptedServer.AcceptedConnection peer;

    @BeforeEach
    void join() throws Exception {
        peer = server.acceptAndWelcome(client);
    }

    @AfterEach
    void leave() {
        client.close();
        server.close();
    }

    @Test
    void repliesSettleTheirOwnRequestsInAnyOrder() throws Exception {
        var attack = client.attack(9);
        var travel = client.travel("cave");
        var first = peer.next(BodyCase.ATTACK);
        peer.reply(peer.next(BodyCase.TRAVEL), "tick: 5");
        peer.reply(first, "failure { code: CODE_REFUSED }");

        assertThat(travel.get().getTick()).isEqualTo(5);
        assertFails(attack, Code.CODE_REFUSED);
    }

    @Test
    void viewsAreNumberedAndCarryTheLastWarp() throws Exception {
        client.view(new Point(1, 2, 3), 90, 0);
        peer.send("frame { tick: 9000 warp { id: 4 } }");
        news.expect("frame 9000");
        client.view(new Point(-0.001, 0, 0), 0, 0, 120);

        assertThat(peer.next(BodyCase.VIEW).getView())
                .isEqualTo(ProtoText.parse(
                        "seq: 1 warp_id: 1 feet { x: 256 y: 512 z: 768 } yaw: 90 cone: 110", View.class));
        assertThat(peer.next(BodyCase.VIEW).getView())
                .isEqualTo(ProtoText.parse("seq: 2 warp_id: 4 feet { x: -1 } cone: 120", View.class));
        assertThat(client.estimatedTick()).isGreaterThan(9000);
    }

    @Test
    void aLostConnectionFailsWhatIsPendingThenReturnsWithItsSubscription() throws Exception {
        var subscribed = client.subscribe(2, 1);
        var subscription = peer.next(BodyCase.SUBSCRIBE);
        peer.reply(subscription, "");
        subscribed.get();
        var pending = client.attack(9);
        peer.disconnect();
        assertFails(pending, Code.CODE_UNAVAILABLE);

        var again = server.acceptAndWelcome(client);
        var restore = again.next(BodyCase.SUBSCRIBE);
        assertThat(again.hello.getHello().getToken()).isEqualTo("token-2");
        assertThat(again.hello.getHello().getPackedMotions()).isTrue();
        assertThat(restore.getSubscribe()).isEqualTo(subscription.getSubscribe());
        again.reply(restore, "failure { code: CODE_NOT_FOUND }");
        news.expect("not restored CODE_NOT_FOUND");
    }

    @Test
    void itKeepsTryingWhileTheServerTurnsItAway() throws Exception {
        peer.disconnect();
        server.accept().send("goodbye { failure { code: CODE_LIMIT } }");
        news.expect("lost CODE_LIMIT");
        assertFails(client.ping(), Code.CODE_UNAVAILABLE);

        server.acceptAndWelcome(client);
        assertThat(client.isConnected()).isTrue();
    }

    @Test
    void aHostResumesAfterItsLastEventAndIsToldWhenItCannot() throws Exception {
        listen();
        peer.send("frame { events { seq: 41 } events { seq: 42 } }");
        news.expect("event 42");
        reconnect();
        var resume = peer.next(BodyCase.HOST);
        assertThat(afterSeq(resume)).isEqualTo(42);
        peer.reply(resume, "results {}");
        peer.send("frame { events { seq: 43 } }");
        news.expect("event 43");
        assertThat(news.lines).doesNotContain("missed");

        reconnect();
        resume = peer.next(BodyCase.HOST);
        assertThat(afterSeq(resume)).isEqualTo(43);
        peer.reply(resume, "results { failure { code: CODE_NOT_FOUND } }");
        assertThat(afterSeq(peer.next(BodyCase.HOST))).isZero();
        news.expect("missed");
    }

    @Test
    void aHostHearsOfDeathsAndRevivals() throws Exception {
        var events = new CopyOnWriteArrayList<HostEvent>();
        client.addListener(new ClientListener() {
            @Override
            public void onEvent(HostEvent event) {
                events.add(event);
            }
        });
        listen();

        peer.send("""
                frame { events { seq: 1 died { id: 7 killer: 9 damage_by { key: 9 value: 20 } } }
                        events { seq: 2 revived { player: 7 } } events { seq: 3 } }""");
        news.expect("event 3");

        assertThat(events.get(0).getDied().getDamageByMap()).containsEntry(9L, 20);
        assertThat(events.get(1).getRevived().getPlayer()).isEqualTo(7);
    }

    @Test
    void aHostThatHadHeardNothingIsToldThatItMayHaveMissedEvents() throws Exception {
        listen();
        reconnect();
        assertThat(afterSeq(peer.next(BodyCase.HOST))).isZero();
        news.expect("missed");
    }

    @ParameterizedTest
    @EnumSource(names = {"CODE_REPLACED", "CODE_UNAUTHENTICATED", "CODE_FORBIDDEN"})
    void someGoodbyesAreFinal(Code code) throws Exception {
        var pending = client.ping();
        peer.send("goodbye { failure { code: " + code + " } }");
        news.expect("ended " + code);
        assertFails(pending, code);
        assertFails(client.connect(), code);
    }

    @Test
    void aFrameThatContradictsTheScopeMakesItReconnect() throws Exception {
        peer.send("frame { motions { id: 3 } }");
        news.expect("lost CODE_MALFORMED");

        // The test does not call connect(), so the client must open this connection by itself.
        peer = server.accept();
        assertThat(peer.hello.getHello().getToken()).isEqualTo("token-2");
        peer.send("welcome { player: 7 tick: 200 tick_rate: 20 warp { id: 1 space: 'meadow' } }");
        peer.send("frame { tick: 201 reset: true appeared { id: 3 } }");
        news.expect("frame 201");
        assertThat(client.isConnected()).isTrue();
        assertThat(client.scope().entity(3)).isPresent();
    }

    @Test
    void itPingsByItselfAndLeavesASilentServer() throws Exception {
        try (var impatient = server.client()
                .timeout(Duration.ofMillis(1500))
                .reconnect(false)
                .build()) {
            var heard = RecordingListener.of(impatient);
            server.acceptAndWelcome(impatient).next(BodyCase.PING);
            heard.expect("ended CODE_TIMEOUT");
        }
    }

    @Test
    void aListenerThatThrowsHarmsNothingElse() throws Exception {
        client.addListener(new ClientListener() {
            @Override
            public void onFrame(Frame frame) {
                throw new IllegalStateException("a bug in the game");
            }
        });
        peer.send("frame { tick: 101 }");
        peer.send("frame { tick: 102 }");
        news.expect("frame 102");
    }

    @Test
    void closingFailsWhatIsPending() {
        var pending = client.ping();
        client.close();
        assertFails(pending, Code.CODE_UNAVAILABLE);
        assertFails(client.connect(), Code.CODE_UNAVAILABLE);
    }

    @Test
    void aFailedCommandFailsOnlySendOrFail() throws Exception {
        var batch = client.batch().spawn("meadow", "boar", new Point(1, 0, 0)).remove(4);
        var sent = batch.send();
        var checked = batch.sendOrFail();
        for (int i = 0; i < 2; i++) {
            peer.reply(peer.next(BodyCase.HOST), "results { id: 12 } results { failure { code: CODE_NOT_FOUND } }");
        }
        assertThat(sent.get().get(0).getId()).isEqualTo(12);
        assertFails(checked, Code.CODE_NOT_FOUND);
    }

    @Test
    void aFailedAtomicBatchNamesTheCommandAtFault() throws Exception {
        peer.send("welcome { features: 'records' }");
        peer.send("frame { tick: 101 }");
        news.expect("frame 101");

        var trade = client.batch().atomic().remove(1).remove(2).send();
        peer.reply(
                peer.next(BodyCase.HOST),
                "failure { code: CODE_NOT_FOUND } results {} results { failure { code: CODE_NOT_FOUND } }");

        assertThatThrownBy(trade::get)
                .cause()
                .isInstanceOfSatisfying(
                        TeemException.class, e -> assertThat(e.failedCommand()).hasValue(1));
    }

    @Test
    void anAtomicBatchIsNotSentToAServerThatWouldIgnoreTheFlag() throws Exception {
        assertFails(client.batch().atomic().remove(1).send(), Code.CODE_UNSUPPORTED);

        var unused = client.batch().remove(2).send();
        assertThat(peer.next(BodyCase.HOST).getHost().getAtomic()).isFalse();
    }

    @Test
    void aBatchGivesItsWholeReplyOrItsLastResult() throws Exception {
        var batch = client.batch().key("k").remove(4).listSpaces("");
        var reply = batch.sendForReply();
        var result = batch.sendForResult();
        for (int i = 0; i < 2; i++) {
            peer.reply(peer.next(BodyCase.HOST), "replayed: true results {} results { names: 'glade' }");
        }
        assertThat(reply.get().getReplayed()).isTrue();
        assertThat(result.get().getNamesList()).containsExactly("glade");
    }

    @Test
    void aResetReportsOnlyThePlayersDataThatDiffers() throws Exception {
        peer.send(
                "frame { tick: 1 data { key: 'a' value: '1' } data { key: 'b' value: '2' } data { key: 'c' value: '3' } }");
        peer.send("frame { tick: 2 data { key: 'c' } }");
        peer.send("frame { tick: 3 reset: true data { key: 'b' value: '2' } }");
        news.expect("data a=");

        assertThat(news.lines)
                .containsExactly(
                        "frame 1", "data a=1", "data b=2", "data c=3", "frame 2", "data c=", "frame 3", "data a=");
        assertThat(client.scope().data()).isEqualTo(Map.of("b", ByteString.copyFromUtf8("2")));
    }

    @Test
    void aNewCatalogMovesTheTimeOfDay() throws Exception {
        peer.send("catalog { day_ticks: 2400 day_offset_ticks: 600 }");
        news.expect("catalog 600");

        assertThat(client.scope().hourAt(50)).isEqualTo(18.5);
    }

    private void listen() throws Exception {
        var listening = client.listen();
        peer.reply(peer.next(BodyCase.HOST), "results {}");
        listening.get();
    }

    private void reconnect() throws Exception {
        news.lines.clear();
        peer.disconnect();
        news.expect("lost CODE_UNAVAILABLE");
        peer = server.acceptAndWelcome(client);
    }

    private static long afterSeq(ClientMessage request) {
        assertThat(request.getHost().getCommands(0).hasListen()).isTrue();
        return request.getHost().getCommands(0).getListen().getAfterSeq();
    }
}
