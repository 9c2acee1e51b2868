package dev.teem.server.core;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.action.ViewAction;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.sight.ViewDirection;
import java.util.Map;

/**
 * A player in a {@link Scene}, whom a test controls. Only {@link #attempt} and {@link #teleport} run ticks. The other
 * methods that send something queue it for the next tick.
 */
public final class ScenePlayer {
    private final Scene scene;
    private final OnlinePlayer onlinePlayer;
    private final long session;
    private int seq;
    private ViewDirection direction = new ViewDirection(0, 0, 0);

    public ScenePlayer(Scene scene, OnlinePlayer onlinePlayer) {
        this.scene = scene;
        this.onlinePlayer = onlinePlayer;
        this.session = onlinePlayer.session();
    }

    public ScenePlayer subscribe(int radius) {
        return send(new SubscribeAction(radius, 0));
    }

    /** Turns the player. Yaw 0 looks along +z, and 90 along +x. */
    public ScenePlayer look(float yaw) {
        return view(feet(), new ViewDirection(yaw, 0, 0));
    }

    public ScenePlayer moveTo(Position feet) {
        return view(feet, direction);
    }

    public ScenePlayer view(Position feet, ViewDirection next) {
        direction = next;
        return send(new ViewAction(++seq, onlinePlayer.warp().id(), feet, direction));
    }

    public ScenePlayer send(PlayerAction action) {
        scene.send(new Input.Request(session, 0, action));
        return this;
    }

    /** Sends the action and runs ticks until it is answered. Returns the refusal, or null if the action succeeded. */
    public Refusal attempt(PlayerAction action) {
        return scene.await(scene.post(session, action)).refusal();
    }

    public ScenePlayer teleport(Position to) {
        scene.host(new TeleportCommand(id(), "", to));
        return this;
    }

    public void leave() {
        scene.send(new Input.Leave(session));
    }

    public long id() {
        return onlinePlayer.player().id();
    }

    public OnlinePlayer onlinePlayer() {
        return onlinePlayer;
    }

    public Entity body() {
        return onlinePlayer.avatar();
    }

    public Position feet() {
        return onlinePlayer.feet();
    }

    public Map<String, Integer> items() {
        return onlinePlayer.player().inventory().items();
    }
}
