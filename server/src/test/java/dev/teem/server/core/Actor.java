package dev.teem.server.core;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Act;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Teleport;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.sight.Gaze;
import java.util.Map;

/**
 * A player in a {@link Scene}, whom a test controls. Only {@link #attempt} and {@link #teleport} run ticks. The other
 * methods that send something queue it for the next tick.
 */
public final class Actor {
    private final Scene scene;
    private final Visit visit;
    private final long session;
    private int seq;
    private Gaze gaze = new Gaze(0, 0, 0);

    public Actor(Scene scene, Visit visit) {
        this.scene = scene;
        this.visit = visit;
        this.session = visit.session();
    }

    public Actor subscribe(int radius) {
        return send(new Act.Subscribe(radius, 0));
    }

    /** Turns the player. Yaw 0 looks along +z, and 90 along +x. */
    public Actor look(float yaw) {
        return view(feet(), new Gaze(yaw, 0, 0));
    }

    public Actor moveTo(Position feet) {
        return view(feet, gaze);
    }

    public Actor view(Position feet, Gaze next) {
        gaze = next;
        return send(new Act.View(++seq, visit.warp().id(), feet, gaze));
    }

    public Actor send(Act act) {
        scene.send(new Input.Request(session, 0, act));
        return this;
    }

    /** Sends the action and runs ticks until it is answered. Returns the refusal, or null if the action succeeded. */
    public Refusal attempt(Act act) {
        return scene.await(scene.post(session, act)).refusal();
    }

    public Actor teleport(Position to) {
        scene.host(new Teleport(id(), "", to));
        return this;
    }

    public void leave() {
        scene.send(new Input.Leave(session));
    }

    public long id() {
        return visit.player().id();
    }

    public Visit visit() {
        return visit;
    }

    public Entity body() {
        return visit.body();
    }

    public Position feet() {
        return visit.feet();
    }

    public Map<String, Integer> items() {
        return visit.player().inventory().items();
    }
}
