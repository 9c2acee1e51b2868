package dev.teem.server.net.transport;

import static dev.teem.protocol.v1.Failure.Code.CODE_UNAVAILABLE;
import static dev.teem.server.auth.Role.PLAYER;
import static dev.teem.server.net.transport.SampleMessages.frame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.teem.server.auth.Role;
import dev.teem.server.net.tls.Tls;
import dev.teem.server.net.validation.Failures;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.KeyStore.PrivateKeyEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TlsTest {
    private static final char[] PASSWORD = "for-tests".toCharArray();

    private static PrivateKeyEntry rsa;
    private static PrivateKeyEntry ec;
    private static PrivateKeyEntry otherEc;

    private Path certificate;
    private Path key;

    @BeforeAll
    static void makeCertificates(@TempDir Path folder) throws Exception {
        rsa = selfSigned(folder.resolve("rsa"), "RSA", 2048);
        ec = selfSigned(folder.resolve("ec"), "EC", 256);
        otherEc = selfSigned(folder.resolve("other"), "EC", 256);
    }

    @BeforeEach
    void nameFiles(@TempDir Path folder) {
        certificate = folder.resolve("tls.crt");
        key = folder.resolve("tls.key");
    }

    @ParameterizedTest
    @EnumSource
    void newConnectionsGetAChangedPairAndOldOnesLive(Framing framing) throws Exception {
        install(rsa, rsa);
        try (var tls = Tls.open(certificate, key, Duration.ofMillis(20));
                var fixture = new GatewayFixture(GatewayLimits.DEFAULT, tls, null)) {
            var early = fixture.join(PLAYER, fixture.connect(trusting(rsa), framing));

            install(ec, otherEc);
            tls.reread();
            fixture.join(PLAYER, fixture.connect(trusting(rsa), framing));

            install(ec, ec);
            await().ignoreExceptions()
                    .untilAsserted(() -> fixture.join(PLAYER, fixture.connect(trusting(ec), framing)));

            early.connection().send(frame(5, 1 << 20));
            assertThat(early.rawSocket().read().getFrame().getTick()).isEqualTo(5);
            early.connection().close(Failures.of(CODE_UNAVAILABLE, "bye"));
            assertThat(early.rawSocket().goodbye().getMessage()).isEqualTo("bye");
        }
    }

    @Test
    void aClientWithoutTlsIsDropped() throws Exception {
        install(ec, ec);
        try (var tls = Tls.open(certificate, key);
                var fixture = new GatewayFixture(GatewayLimits.DEFAULT, tls, null)) {
            fixture.connect(Framing.TCP).send(fixture.hello(PLAYER));

            GatewayFixture.until(() -> fixture.gateway.stats().disconnects(Disconnect.MALFORMED) == 1);
            assertThat(fixture.pendingInbound()).isEmpty();
        }
    }

    @Test
    void traditionalKeyFormatsAreRead() throws Exception {
        for (PrivateKeyEntry pair : List.of(rsa, ec)) {
            install(pair, pair);
            byte[] pkcs8 = pair.getPrivateKey().getEncoded();
            int bareKeyAt = pair.equals(rsa) ? 26 : 28;
            String label = pair.getPrivateKey().getAlgorithm() + " PRIVATE KEY";
            Files.writeString(key, pem(label, Arrays.copyOfRange(pkcs8, bareKeyAt, pkcs8.length)));
            try (var tls = Tls.open(certificate, key);
                    var fixture = new GatewayFixture(GatewayLimits.DEFAULT, tls, null)) {
                fixture.join(PLAYER, fixture.connect(trusting(pair), Framing.TCP))
                        .rawSocket()
                        .pingPong();
            }
        }
    }

    @Test
    void blocksAreFoundHoweverTheFileWasPutTogether() throws Exception {
        install(ec, ec);
        String leaf = Files.readString(certificate);
        String secret = Files.readString(key);
        for (String text : List.of(
                "\uFEFF" + leaf + secret,
                secret.strip() + leaf.strip(),
                (leaf + secret).indent(4),
                (leaf + secret).replaceAll("\\s+", " "),
                "Bag Attributes\n" + pem("DH PARAMETERS", new byte[9]) + leaf + "a note\n" + secret)) {
            Files.writeString(certificate, text);
            assertThatCode(() -> Tls.open(certificate, certificate).close())
                    .as(text)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void aBrokenBlockIsBlamedOnItsOwnKind() throws Exception {
        for (String body : List.of("", "AAAA", "MAA=", "not base64!")) {
            install(ec, ec);
            String block = "-----BEGIN %s-----\n" + body + "\n-----END %1$s-----\n";
            for (String label : List.of("PRIVATE KEY", "RSA PRIVATE KEY", "EC PRIVATE KEY")) {
                Files.writeString(key, block.formatted(label));
                assertRefused("the TLS key " + key + " does not match the certificate " + certificate);
            }
            Files.writeString(certificate, block.formatted("CERTIFICATE"));
            assertRefused("the TLS certificate " + certificate + " is damaged");
        }
    }

    @Test
    void aWrongPairStopsTheStartWithOneLine() throws Exception {
        assertRefused("cannot read the TLS certificate " + certificate + ": no such file");
        for (PrivateKeyEntry wrong : List.of(otherEc, rsa)) {
            install(ec, wrong);
            assertRefused("the TLS key " + key + " does not match the certificate " + certificate);
        }
        Files.writeString(key, pem("ENCRYPTED PRIVATE KEY", new byte[9]));
        assertRefused("the TLS key " + key + " holds no unencrypted PEM private key");
        Files.writeString(certificate, pem("CERTIFICATE", new byte[9]));
        assertRefused("the TLS certificate " + certificate + " is damaged");
        Files.writeString(certificate, "");
        assertRefused("the TLS certificate " + certificate + " holds no PEM certificate");
    }

    private void assertRefused(String line) {
        assertThatThrownBy(() -> Tls.open(certificate, key))
                .isInstanceOf(IOException.class)
                .hasMessage(line);
    }

    private void install(PrivateKeyEntry certified, PrivateKeyEntry keyed) throws Exception {
        Files.writeString(
                certificate, pem("CERTIFICATE", certified.getCertificate().getEncoded()));
        Files.writeString(key, pem("PRIVATE KEY", keyed.getPrivateKey().getEncoded()));
    }

    private static String pem(String label, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(der));
    }

    private static Socket trusting(PrivateKeyEntry server) throws Exception {
        KeyStore trusted = KeyStore.getInstance("PKCS12");
        trusted.load(null, null);
        trusted.setCertificateEntry("server", server.getCertificate());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context.getSocketFactory().createSocket();
    }

    private static PrivateKeyEntry selfSigned(Path store, String algorithm, int bits) throws Exception {
        var command =
                new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", "" + store));
        String options =
                "-J-XX:TieredStopAtLevel=1 -genkeypair -alias a -dname CN=localhost -keyalg %s -keysize %d -storepass %s";
        command.addAll(
                List.of(options.formatted(algorithm, bits, new String(PASSWORD)).split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        return (PrivateKeyEntry)
                KeyStore.getInstance(store.toFile(), PASSWORD).getEntry("a", new KeyStore.PasswordProtection(PASSWORD));
    }

    @ParameterizedTest
    @EnumSource
    void aSocketThatNeverBeginsItsHandshakeMakesWayForAHost(Framing framing) throws Exception {
        install(ec, ec);
        try (var tls = Tls.open(certificate, key);
                var fixture = new GatewayFixture(GatewayLimits.DEFAULT.withMaxConnections(1), tls, null)) {
            fixture.connect(Framing.TCP);
            GatewayFixture.until(() -> fixture.gateway.stats().connections() == 1);

            RawSocket host = fixture.join(Role.HOST, fixture.connect(trusting(ec), framing))
                    .rawSocket();

            host.send(SampleMessages.padded(SampleMessages.ping(1), 4 << 20));
            assertThat(host.read().hasPong()).isTrue();
            assertThat(fixture.gateway.stats().disconnects(Disconnect.FULL)).isEqualTo(1);
        }
    }
}
