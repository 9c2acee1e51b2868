package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.behavior.MoveOrderEnded;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.command.BlockEdit;
import dev.teem.server.core.command.Tamed;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.player.Presence;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.reservation.ClaimLost;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceEvent;
import dev.teem.server.core.terrain.ColumnWanted;
import dev.teem.server.net.mapping.ProtoMapper;

/**
 * Encodes the world's events as HostEvent messages for hosts (the game's own backends), each as one field of a Frame.
 */
final class EventEncoding {
    private EventEncoding() {}

    static void event(Encoder out, SpaceEvent spaceEvent, long seq, long tick) {
        int message = out.open(Frame.EVENTS_FIELD_NUMBER);
        out.text(HostEvent.SPACE_FIELD_NUMBER, spaceEvent.space().name());
        var event = spaceEvent.event();
        if (event instanceof EntityStore.Appeared appeared) {
            // A path is timed from its frame's tick, and an event may be sent again in a later frame.
            var entity = appeared.entity();
            var standing = Path.standing(
                    entity.positionAt(tick),
                    tick,
                    entity.path().yaw(),
                    entity.path().pitch());
            EntityEncoding.appear(out, HostEvent.APPEARED_FIELD_NUMBER, entity, standing, appeared.cause(), tick);
        } else if (event instanceof EntityStore.Vanished vanished) {
            EntityEncoding.vanish(out, HostEvent.VANISHED_FIELD_NUMBER, vanished.id(), vanished.cause());
        } else if (event instanceof Hit hit) {
            EntityEncoding.hit(out, HostEvent.HIT_FIELD_NUMBER, hit);
        } else {
            out.raw(buildRareEvent(event, spaceEvent.space()).build().toByteArray());
        }
        out.unsigned(HostEvent.SEQ_FIELD_NUMBER, seq);
        out.close(message);
    }

    /** Writes an event that has only its sequence number. */
    static void placeholder(Encoder out, long seq) {
        int message = out.open(Frame.EVENTS_FIELD_NUMBER);
        out.unsigned(HostEvent.SEQ_FIELD_NUMBER, seq);
        out.close(message);
    }

    private static HostEvent.Builder buildRareEvent(Event event, Space space) {
        var message = HostEvent.newBuilder();
        if (event instanceof MoveOrderEnded arrival) {
            message.getArrivalBuilder().setId(arrival.id()).setReached(arrival.reached());
        } else if (event instanceof Drops.Delivery delivery) {
            describe(delivery, message);
        } else if (event instanceof ClaimLost lost) {
            describe(lost, space, message);
        } else if (event instanceof Signal signal) {
            message.setSignal(ProtoMapper.signal(signal));
        } else if (event instanceof Presence presence) {
            describe(presence, message);
        } else if (event instanceof BlockEdit edit) {
            message.getBlockEditBuilder()
                    .setPlayer(edit.player())
                    .setCell(ProtoMapper.cell(edit.cell()))
                    .setBefore(edit.before())
                    .setAfter(edit.after());
        } else if (event instanceof ColumnWanted wanted) {
            message.setColumnWanted(ProtoMapper.cell(wanted.origin()));
        } else if (event instanceof Tamed tamed) {
            message.getTamedBuilder().setId(tamed.id()).setOwner(tamed.owner()).setName(tamed.name());
        } else {
            throw new IllegalArgumentException("no HostEvent stands for " + event);
        }
        return message;
    }

    private static void describe(Drops.Delivery delivery, HostEvent.Builder message) {
        message.getDeliveryBuilder()
                .setDrop(delivery.drop())
                .setCarrier(delivery.carrier())
                .setPlayer(delivery.player())
                .setItem(delivery.item())
                .setCount(delivery.count());
    }

    private static void describe(ClaimLost lost, Space space, HostEvent.Builder message) {
        var key = ProtoMapper.claimKey(lost.key()).toBuilder();
        if (!key.getBuilding().isEmpty()) {
            key.setBuilding(space.keyOf(key.getBuilding()));
        }
        message.getReservationLostBuilder()
                .setHolder(lost.holder())
                .setKey(key)
                .setOutcome(ProtoMapper.outcome(lost.outcome()));
    }

    private static void describe(Presence presence, HostEvent.Builder message) {
        message.getPresenceBuilder()
                .setPlayer(presence.player())
                .setSubject(presence.account().subject())
                .setGuest(presence.account().guest())
                .setOnline(presence.online())
                .setSystem(presence.system());
    }
}
