package dev.teem.server.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.factories.DefaultJWSSignerFactory;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** A stand-in for an identity provider. It serves a JWKS on loopback, and signs tokens for tests. */
public final class JwksServer implements AutoCloseable {
    public static final String ISSUER = "https://id.example";
    public static final String AUDIENCE = "teem";

    final AtomicInteger requests = new AtomicInteger();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private volatile String keys = "";
    private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    public JwksServer() throws IOException {
        server.createContext("/keys", exchange -> {
            gate.join();
            byte[] body = keys.getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(body.length == 0 ? 503 : 200, 0);
            exchange.getResponseBody().write(body);
            exchange.close();
            requests.incrementAndGet();
        });
        server.start();
    }

    public static JWK newKey(String id) throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    }

    /** Signs a token for the subject "kim" with the role "admin", after {@code change} has edited its claims. */
    public static String token(JWK key, UnaryOperator<JWTClaimsSet.Builder> change) throws JOSEException {
        var claims = new JWTClaimsSet.Builder()
                .subject("kim")
                .issuer(ISSUER)
                .audience(AUDIENCE)
                .claim("role", "admin")
                .claim("exp", Instant.now().getEpochSecond() + 300);
        var header = new JWSHeader.Builder(key instanceof RSAKey ? JWSAlgorithm.RS256 : JWSAlgorithm.ES256);
        var token = new SignedJWT(
                header.keyID(key.getKeyID()).build(), change.apply(claims).build());
        token.sign(new DefaultJWSSignerFactory()
                .createJWSSigner(key, token.getHeader().getAlgorithm()));
        return token.serialize();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/keys";
    }

    public void publish(JWK... published) {
        keys = new JWKSet(List.of(published)).toString();
    }

    /** Holds back every response until the returned action is run. */
    public Runnable stall() {
        gate = new CompletableFuture<>();
        return () -> gate.complete(null);
    }

    void fail() {
        keys = "";
    }

    @Override
    public void close() {
        gate.complete(null);
        server.stop(0);
    }
}
