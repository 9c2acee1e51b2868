package dev.teem.server.auth;

import static dev.teem.server.auth.Role.PLAYER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import dev.teem.server.auth.AuthResult.Admitted;
import dev.teem.server.auth.AuthResult.Refused;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityProviderTest {
    private static final AuthResult KIM = new Admitted(new Identity("kim", PLAYER, false));
    private static final Duration NEVER = Duration.ofHours(1);

    private JwksServer server;
    private JWK key;
    private IdentityProvider provider;
    private Authenticator authenticator;

    @BeforeEach
    void start() throws Exception {
        server = new JwksServer();
        key = JwksServer.newKey("one");
        server.publish(key);
    }

    @AfterEach
    void stop() {
        server.close();
        if (provider != null) {
            provider.close();
        }
    }

    @Test
    void itsTokensAreNeverMoreThanAPlayer() throws Exception {
        open(server.url(), NEVER);
        assertThat(judge(key)).isEqualTo(KIM);
    }

    @Test
    void issuerAudienceExpiryAndSignatureMustAllHold() throws Exception {
        open(server.url(), NEVER);
        List<String> wrong = List.of(
                JwksServer.token(key, claims -> claims.issuer("https://other.example")),
                JwksServer.token(key, claims -> claims.audience("other")),
                JwksServer.token(key, claims -> claims.audience((String) null)),
                JwksServer.token(key, claims -> claims.claim("exp", 1)),
                JwksServer.token(key, claims -> claims.subject(null)),
                JwksServer.token(JwksServer.newKey("one"), claims -> claims));
        assertThat(wrong).allMatch(token -> authenticator.verify(token).join() instanceof Refused);
    }

    @Test
    void aNewKeyWorksAtOnceAndAWithdrawnOneStops() throws Exception {
        open(server.url(), NEVER);
        assertThat(judge(key)).isEqualTo(KIM);
        JWK next = JwksServer.newKey("two");
        server.publish(next);

        assertThat(judge(next)).isEqualTo(KIM);
        assertThat(judge(key)).isInstanceOf(Refused.class);
    }

    @Test
    void aWithdrawnKeyStopsEvenIfNoNewOneIsUsed() throws Exception {
        open(server.url(), Duration.ofMillis(50));
        assertThat(judge(key)).isEqualTo(KIM);
        server.publish(JwksServer.newKey("two"));

        await().until(() -> judge(key) instanceof Refused);
    }

    @Test
    void anOutageKeepsTheCachedKeys() throws Exception {
        open(server.url(), NEVER);
        assertThat(judge(key)).isEqualTo(KIM);
        server.fail();
        assertThat(judge(JwksServer.newKey("two"))).isInstanceOf(Refused.class);
        server.close();
        assertThat(judge(JwksServer.newKey("two"))).isInstanceOf(Refused.class);

        assertThat(judge(key)).isEqualTo(KIM);
    }

    @Test
    void anOutageAtTheStartEndsByItself() throws Exception {
        server.fail();
        open(server.url(), NEVER);
        assertThat(judge(key)).isInstanceOf(Refused.class);
        server.publish(key);
        assertThat(judge(key)).isEqualTo(KIM);
    }

    @Test
    void forgedTokensShareTheirRequestsToTheProvider() throws Exception {
        open(server.url(), NEVER);
        String forged = JwksServer.token(JwksServer.newKey("forged"), claims -> claims);
        var verdicts =
                Stream.generate(() -> authenticator.verify(forged)).limit(200).toList();

        assertThat(verdicts).allMatch(verdict -> verdict.join() instanceof Refused);
        assertThat(server.requests).hasValueLessThan(50);
    }

    @Test
    void aFileOfKeysIsCheckedAtTheStartAndReread(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("keys.json");
        assertThatThrownBy(() -> open(file.toString(), NEVER)).hasMessageEndingWith("keys.json: no such file");
        Files.writeString(file, "{");
        assertThatThrownBy(() -> open(file.toString(), NEVER)).hasMessageEndingWith("it is not a JSON Web Key Set");

        Files.writeString(file, new JWKSet(key).toString());
        open(file.toString(), NEVER);
        JWK rsa = new RSAKeyGenerator(2048).generate();
        Files.writeString(file, new JWKSet(rsa).toString());
        assertThat(judge(rsa)).isEqualTo(KIM);
    }

    private void open(String jwks, Duration maxAge) throws IOException {
        provider = IdentityProvider.open(jwks, JwksServer.ISSUER, JwksServer.AUDIENCE, Duration.ofMillis(50), maxAge);
        var secrets = Secrets.findOrCreate(Map.of(Secrets.VARIABLE, "s".repeat(32)), Path.of("unused"));
        authenticator = new Authenticator(secrets, provider, false);
    }

    private AuthResult judge(JWK signer) throws JOSEException {
        return authenticator.verify(JwksServer.token(signer, claims -> claims)).join();
    }

    @Test
    void aSlowProviderMakesTokensUnavailableRatherThanBad() throws Exception {
        var release = server.stall();
        open(server.url(), NEVER);
        String token = JwksServer.token(key, claims -> claims);

        var verdicts =
                Stream.generate(() -> authenticator.verify(token)).limit(1025).toList();

        assertThat(((Refused) verdicts.get(1024).join()).reason()).contains("1024");
        assertThat(verdicts).allMatch(verdict -> ((Refused) verdict.join()).cause() == AuthResult.Cause.UNAVAILABLE);
        release.run();
        await().until(() -> judge(key).equals(KIM));
        assertThat(((Refused) judge(JwksServer.newKey("forged"))).cause()).isEqualTo(AuthResult.Cause.CREDENTIALS);
    }
}
