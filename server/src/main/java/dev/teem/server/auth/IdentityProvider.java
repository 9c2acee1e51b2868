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
import dev.teem.server.auth.AuthResult.Refused;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Authenticates players by JWTs that an external identity provider has signed. Signatures are checked on a dedicated
 * thread, against the provider's published keys (JWKS).
 */
public final class IdentityProvider implements AutoCloseable {
    private static final Refused UNKNOWN_KEY = new Refused("no known key of the identity provider signed the token");

    private static final Refused KEYS_UNAVAILABLE =
            new Refused("the identity provider's keys cannot be read at the moment", AuthResult.Cause.UNAVAILABLE);
    private static final int MAX_WAITING_TOKENS = 1024;

    private final Semaphore pendingPermits = new Semaphore(MAX_WAITING_TOKENS);
    private final JwksCache keys;
    private final String issuer;
    private final String audience;
    private final ExecutorService verifier =
            Executors.newSingleThreadExecutor(new DefaultThreadFactory("teem-jwt", true));

    private IdentityProvider(JwksCache keys, String issuer, String audience) {
        this.keys = keys;
        this.issuer = issuer;
        this.audience = audience;
    }

    /**
     * Opens the provider's key set. A key server that is down does not prevent startup: it is asked again when a player
     * needs it.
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
        return new IdentityProvider(JwksCache.open(jwks, minGap, maxAge), issuer, audience);
    }

    /** Accepts public-key algorithms only, so that a published key can never be used as a shared secret. */
    static boolean supportsAlgorithm(JWSAlgorithm algorithm) {
        return JWSAlgorithm.Family.RSA.contains(algorithm) || JWSAlgorithm.Family.EC.contains(algorithm);
    }

    CompletableFuture<AuthResult> verify(SignedJWT token, JWTClaimsSet claims) {
        if (!issuer.equals(claims.getIssuer())) {
            return completedFuture(new Refused("the token is from another issuer"));
        }
        if (!claims.getAudience().contains(audience)) {
            return completedFuture(new Refused("the token is for another audience"));
        }
        if (!pendingPermits.tryAcquire()) {
            String busy = "the limit of " + MAX_WAITING_TOKENS + " tokens that wait to be checked is reached";
            return completedFuture(new Refused(busy, AuthResult.Cause.UNAVAILABLE));
        }
        AuthResult ifSigned = AuthResult.forSubject(claims.getSubject(), Role.PLAYER, false);
        return completedFuture(token)
                .thenApplyAsync(this::hasValidSignature, verifier)
                .thenCompose(known -> known ? completedFuture(ifSigned) : verifyWithFreshKeys(token, ifSigned))
                .exceptionally(fault -> verifier.isShutdown()
                        ? new Refused("the server is stopping", AuthResult.Cause.UNAVAILABLE)
                        : UNKNOWN_KEY)
                .whenComplete((result, fault) -> pendingPermits.release());
    }

    /**
     * Refreshes the keys and checks the token again. The token is refused as invalid only if the refresh succeeded;
     * otherwise the provider is reported as unavailable.
     */
    private CompletableFuture<AuthResult> verifyWithFreshKeys(SignedJWT token, AuthResult ifSigned) {
        return keys.refresh()
                .thenApplyAsync(
                        fresh -> hasValidSignature(token) ? ifSigned : fresh ? UNKNOWN_KEY : KEYS_UNAVAILABLE,
                        verifier);
    }

    private boolean hasValidSignature(SignedJWT token) {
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
