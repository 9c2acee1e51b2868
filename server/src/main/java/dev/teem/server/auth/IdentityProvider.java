package dev.teem.server.auth;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.teem.server.auth.Verdict.Refused;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** Admits players whose tokens someone else signs. Signatures are checked on a thread of its own. */
public final class IdentityProvider implements AutoCloseable {
    private static final Refused UNKNOWN_KEY = new Refused("no known key of the identity provider signed the token");

    private final PublishedKeys keys;
    private final String issuer;
    private final String audience;
    private final ExecutorService verifier =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("teem-jwt", true));

    private IdentityProvider(PublishedKeys keys, String issuer, String audience) {
        this.keys = keys;
        this.issuer = issuer;
        this.audience = audience;
    }

    /**
     * A key server that is down does not stop the start: it is asked again when a player needs it.
     *
     * @param jwks a file, or an http or https URL
     * @throws IOException with one line for the operator, if the URL is wrong or the file holds no usable key
     */
    public static IdentityProvider open(String jwks, String issuer, String audience) throws IOException {
        return open(jwks, issuer, audience, Duration.ofSeconds(1), Duration.ofMinutes(1));
    }

    static IdentityProvider open(String jwks, String issuer, String audience, Duration minGap, Duration maxAge)
            throws IOException {
        if (issuer.isEmpty() || audience.isEmpty()) {
            throw new IOException("--jwks needs --issuer and --audience");
        }
        return new IdentityProvider(PublishedKeys.open(jwks, minGap, maxAge), issuer, audience);
    }

    /** Public-key algorithms only, so that a published key can never be used as a shared secret. */
    static boolean signsWith(JWSAlgorithm algorithm) {
        return JWSAlgorithm.Family.RSA.contains(algorithm) || JWSAlgorithm.Family.EC.contains(algorithm);
    }

    CompletableFuture<Verdict> verify(SignedJWT token, JWTClaimsSet claims) {
        if (!issuer.equals(claims.getIssuer())) {
            return completedFuture(new Refused("the token is from another issuer"));
        }
        if (!claims.getAudience().contains(audience)) {
            return completedFuture(new Refused("the token is for another audience"));
        }
        try {
            return CompletableFuture.supplyAsync(() -> signed(token), verifier)
                    .thenCompose(known -> known ? completedFuture(true) : signedWithNewKey(token))
                    .thenApply(good -> good ? Verdict.onSubject(claims.getSubject(), Role.PLAYER, false) : UNKNOWN_KEY)
                    .exceptionally(fault -> UNKNOWN_KEY);
        } catch (RejectedExecutionException e) {
            return completedFuture(new Refused("the server is stopping"));
        }
    }

    private CompletableFuture<Boolean> signedWithNewKey(SignedJWT token) {
        return keys.refresh().thenApplyAsync(refreshed -> signed(token), verifier);
    }

    private boolean signed(SignedJWT token) {
        JWKMatcher matcher = JWKMatcher.forJWSHeader(token.getHeader());
        return keys.current().stream().anyMatch(key -> matcher.matches(key) && signedBy(key, token));
    }

    private static boolean signedBy(JWK key, SignedJWT token) {
        try {
            return token.verify(key instanceof RSAKey rsa ? new RSASSAVerifier(rsa) : new ECDSAVerifier((ECKey) key));
        } catch (JOSEException e) {
            return false;
        }
    }

    @Override
    public void close() {
        keys.close();
        verifier.shutdown();
    }
}
