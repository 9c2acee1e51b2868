package dev.teem.server.auth;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.teem.server.auth.AuthResult.Refused;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Authenticates a client by its token or guest name, and returns an {@link AuthResult}. Any thread may call it, and no
 * call blocks. The future is already complete on return, unless the token is from an external identity provider. It
 * never completes exceptionally.
 */
public final class Authenticator {
    /** How far the signer's clock may run ahead of ours. Expiry gets no such grace. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);

    private final Secrets secrets;
    private final @Nullable IdentityProvider provider;
    private final boolean admitsGuests;

    public Authenticator(Secrets secrets, @Nullable IdentityProvider provider, boolean admitsGuests) {
        this.secrets = secrets;
        this.provider = provider;
        this.admitsGuests = admitsGuests;
    }

    /**
     * Authenticates by the token if there is one, and otherwise as a guest. A bad token never falls back to guest
     * access.
     */
    public CompletableFuture<AuthResult> admit(String token, String guestName) {
        if (!token.isEmpty() || guestName.isEmpty()) {
            return verify(token);
        }
        return completedFuture(
                admitsGuests
                        ? AuthResult.forSubject(guestName, Role.PLAYER, true)
                        : new Refused("this server admits no guests: send a token"));
    }

    public CompletableFuture<AuthResult> verify(String token) {
        if (token.isEmpty()) {
            return completedFuture(new Refused("a token is required"));
        }
        SignedJWT jwt;
        JWTClaimsSet claims;
        try {
            jwt = SignedJWT.parse(token);
            claims = jwt.getJWTClaimsSet();
        } catch (ParseException | RuntimeException e) {
            // The parser's message may quote the token.
            return completedFuture(new Refused("the token is not a signed JWT"));
        }
        Refused untimely = checkTimes(claims);
        if (untimely != null) {
            return completedFuture(untimely);
        }
        JWSAlgorithm algorithm = jwt.getHeader().getAlgorithm();
        if (algorithm.equals(JWSAlgorithm.HS256)) {
            return completedFuture(verifyOwn(jwt, claims));
        }
        if (provider != null && IdentityProvider.supportsAlgorithm(algorithm)) {
            return provider.verify(jwt, claims);
        }
        return completedFuture(new Refused("the token's algorithm is not accepted"));
    }

    private AuthResult verifyOwn(SignedJWT jwt, JWTClaimsSet claims) {
        if (!secrets.hasValidSignature(jwt)) {
            return new Refused("the token's signature does not match this server's secret");
        }
        Object claimed = claims.getClaim("role");
        Optional<Role> role = claimed == null ? Optional.of(Role.PLAYER) : Role.fromLabel(claimed.toString());
        if (role.isEmpty()) {
            return new Refused("the token's role is not player, observer, host or admin");
        }
        return AuthResult.forSubject(claims.getSubject(), role.get(), false);
    }

    private static @Nullable Refused checkTimes(JWTClaimsSet claims) {
        Instant now = Instant.now();
        if (claims.getExpirationTime() == null) {
            return new Refused("the token has no exp claim");
        }
        if (!claims.getExpirationTime().toInstant().isAfter(now)) {
            return new Refused("the token has expired");
        }
        if (claims.getNotBeforeTime() != null
                && claims.getNotBeforeTime().toInstant().isAfter(now.plus(CLOCK_SKEW))) {
            return new Refused("the token is not valid yet");
        }
        return null;
    }
}
