package dev.teem.server.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.content.Content;
import dev.teem.server.auth.Identity;
import dev.teem.server.auth.Role;
import dev.teem.server.core.Scene;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.building.Terms;
import dev.teem.server.core.command.Admit;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Reserve;
import dev.teem.server.core.reservation.Action;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.fuzz.Target;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Fuzzes the console: each input is one command that an admin sends to a real world. The world is rebuilt after any
 * command that changes it.
 */
public final class ConsoleTarget implements Target {
    private static final Content CONTENT = Scene.read(Glade.WORLD);
    private static final Identity ADMIN = new Identity("operator", Role.ADMIN, false);

    private final Console console = new Console(new SceneDesk(), new Metrics(), Duration.ofSeconds(30));
    private Scene scene;
    private long player;
    private long boar;
    private long meat;
    private long patient;
    private boolean changed = true;

    @Override
    public List<byte[]> seeds() {
        renew();
        String commands = """
                help; help why; status; time; population; population glade; players; spawners glade; directors; \
                buildings; reservations; reservations BOAR; why pasture; why haunting; why cottage; why BOAR; \
                trace pasture; trace BOAR; trace haunting; trace clinic; why PLAYER; why MEAT; trace PATIENT; ring; \
                spawner pasture disable; spawner pasture fill; spawner pasture delete; \
                switch ambient_spawning off; spawn boar 3 64 3; spawn stag glade -2.5 64 0.5; kill BOAR; \
                kill PLAYER; kick ann; kick PLAYER; reload; save; backup some/folder""";
        return Stream.of(commands.replace("BOAR", "" + boar)
                        .replace("PLAYER", "" + player)
                        .replace("MEAT", "" + meat)
                        .replace("PATIENT", "" + patient)
                        .split("; "))
                .flatMap(command -> Stream.of(0, 1).map(json -> Target.tagged(json, command.getBytes(UTF_8))))
                .toList();
    }

    @Override
    public boolean accepts(byte[] input) {
        renew();
        var body = Unpooled.wrappedBuffer(Target.restOf(input));
        var http = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/console", body);
        http.headers().set("Accept", Target.tagOf(input) % 2 == 0 ? "text/plain" : "application/json");
        try {
            console.answer(new Request(http, Runnable::run), ADMIN).join();
            return true;
        } catch (CharacterCodingException | Desk.Declined refusal) {
            return false;
        } catch (CompletionException e) {
            if (e.getCause() instanceof Desk.Declined) {
                return false;
            }
            throw e;
        }
    }

    private void renew() {
        if (changed) {
            scene = Scene.of(CONTENT);
            player = scene.join("ann").subscribe(1).id();
            boar = scene.spawn("boar", Scene.at(2, 2)).id();
            meat = scene.drop("meat", Scene.at(3, 2)).id();
            patient = scene.spawn("tortoise", Scene.at(-19, 4)).id();
            scene.batch(
                    new Reserve(Action.CLAIM, boar, ClaimKey.whole(meat), 0, 0),
                    new Admit(patient, "clinic", 0, new Terms(true, 500, 0, false)));
            changed = false;
        }
    }

    /**
     * Gives the console access to the scene, and answers at once by running ticks. It touches no file, whatever folder
     * a command names.
     */
    private final class SceneDesk implements Desk {
        @Override
        public CompletableFuture<Answer> submit(List<Command> commands) {
            changed = true;
            Answer answer = scene.await(scene.post("", commands.toArray(Command[]::new)));
            scene.runTicks(2);
            return CompletableFuture.completedFuture(answer);
        }

        @Override
        public <T> CompletableFuture<T> ask(Function<World, T> question) {
            return CompletableFuture.completedFuture(scene.world()).thenApply(question);
        }

        @Override
        public CompletableFuture<Reloaded> reload() {
            return CompletableFuture.completedFuture(new Reloaded(List.of()));
        }

        @Override
        public CompletableFuture<Path> backup(Path dir) {
            return dir == null
                    ? CompletableFuture.failedFuture(new Declined(Refusal.refused("There is no folder for backups.")))
                    : CompletableFuture.completedFuture(dir.resolve("backup.sst"));
        }

        @Override
        public Vitality vitality() {
            return new Vitality(false, true, true);
        }
    }
}
