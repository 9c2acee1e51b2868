package dev.teem.server.net.action;

import dev.teem.protocol.v1.ClientMessage;
import org.jspecify.annotations.Nullable;

/**
 * The list of player actions. The switch has no default, so a request in the schema without a handler does not compile.
 */
public final class PlayerActionHandlers {
    private PlayerActionHandlers() {}

    /** Returns the handler for a message, or null if the message is not a player action. */
    public static @Nullable PlayerActionHandler of(ClientMessage message) {
        return switch (message.getBodyCase()) {
            case SUBSCRIBE -> new SubscribeHandler(message.getSubscribe());
            case VIEW -> new ViewHandler(message.getView());
            case ATTACK -> new AttackHandler(message.getAttack());
            case PICK_UP -> new PickUpHandler(message.getPickUp());
            case TAME -> new TameHandler(message.getTame());
            case SET_BLOCK -> new SetBlockHandler(message.getSetBlock());
            case TRAVEL -> new TravelHandler(message.getTravel());
            case SIGNAL -> new PlayerSignalHandler(message.getSignal());
            case HELLO, PING, HOST, BODY_NOT_SET -> null;
        };
    }
}
