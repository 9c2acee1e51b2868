package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.auth.Role;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that find a running server by its own environment, as in its container. */
class BesideAServerTest {
    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();

    @Test
    void aServerIsUsedBackedUpStoppedAndRestored() {
        Path backups = folder.resolve("my backups");
        try (var teem = serve()) {
            assertThat(run("health").succeeded()).isEqualTo("ready");
            assertThat(run("console", "status", "--json").succeeded())
                    .startsWith("{")
                    .contains("\"tick\"");
            run("console", "stauts").failedWith(2, "stauts");
            run("console", "status", "--token", TeemProcess.token("ann", Role.ADMIN))
                    .failedWith(1, "token");
            CliResult script = CliResult.withInput("nonsense\n\nwhy east-pasture\n", environment, "console");
            assertThat(script.out()).isNotBlank();
            assertThat(script.exitCode()).isEqualTo(2);
            assertThat(run("bots", "--count", 2, "--duration", "1s").succeeded())
                    .contains("bots 2/2");
            assertThat(run("backup", backups).err()).contains("is in use", ":" + teem.adminPort());
            run("backup", backups, "--admin-port", teem.adminPort(), "--data", folder, "--token", "a.b.c")
                    .failedWith(1, "token");

            try (var second = TeemProcess.start(
                    TeemProcess.ENVIRONMENT,
                    "serve",
                    "--data",
                    folder.resolve("data").toString())) {
                assertThat(second.exitCode()).isEqualTo(1);
                assertThat(second.output()).hasLineCount(1).contains("in use");
            }
            assertThat(teem.terminate()).isZero();
            assertThat(teem.output()).contains("Stopped and saved");
        }

        assertThat(run("backup", backups).succeeded()).contains("world-000002");
        run("restore", backups).failedWith(1, "not empty");
        run("restore", backups, "--data", folder.resolve("restored")).succeeded();
        try (var restored = TeemProcess.serve(folder.resolve("restored"))) {
            assertThat(restored.output()).containsPattern("from tick [1-9]");
        }
    }

    @Test
    void aServersOwnCertificateIsTrustedUnderAnyNameAndNoOtherIs() throws Exception {
        Path stranger = certify("stranger");
        environment.put("TEEM_TLS_CERT", certify("server").toString());
        environment.put("TEEM_TLS_KEY", folder.resolve("server.key").toString());
        try (var teem = serve()) {
            run("health").succeeded();
            assertThat(run("console", "help").succeeded()).contains("why");
            assertThat(run("bots", "--count", 1, "--duration", "1ms").succeeded())
                    .contains("bots 1/1");

            run("health", "--tls-cert", stranger).failedWith(1, "no answer from https://127.0.0.1:" + teem.adminPort());
            run("bots", "--count", 1, "--tls-cert", stranger).failedWith(1, "could not join tls://");
            run("health", "--tls-cert", folder.resolve("missing.pem")).failedWith(1, "does not exist");
            run("health", "--url", "http://127.0.0.1:" + teem.adminPort()).failedWith(2, "use https://");

            environment.remove("TEEM_TLS_CERT");
            run("health").failedWith(1, "give --tls-cert");
            run("bots", "--count", 1).failedWith(1, "give --tls-cert");
        }
    }

    @Test
    void oneFileWithTheKeyAndTheCertificateServesEveryCommand() throws Exception {
        String certificate = Files.readString(certify("server"));
        String key = Files.readString(folder.resolve("server.key"));
        Path both = Files.writeString(folder.resolve("both.pem"), key + certificate);
        environment.put("TEEM_TLS_CERT", both.toString());
        environment.put("TEEM_TLS_KEY", both.toString());
        try (var teem = serve()) {
            assertThat(run("health").succeeded()).isEqualTo("ready");
            assertThat(run("console", "help").succeeded()).contains("why");
            assertThat(run("bots", "--count", 1, "--duration", "1ms").succeeded())
                    .contains("bots 1/1");
            assertThat(run("backup", folder.resolve("backups"), "--admin-port", teem.adminPort())
                            .succeeded())
                    .contains("world-000001");

            Path keyLast = Files.writeString(folder.resolve("key-last.pem"), certificate + key);
            run("health", "--tls-cert", keyLast).succeeded();
            byte[] der = Base64.getMimeDecoder().decode(certificate.replaceAll("-----.*-----", ""));
            run("health", "--tls-cert", Files.write(folder.resolve("server.der"), der))
                    .succeeded();
            run("health", "--tls-cert", folder.resolve("server.key")).failedWith(1, "holds no PEM certificate");
        }
    }

    @Test
    void aContainersNameMayHaveAnUnderscore() throws Exception {
        var admin = new AdminClient();
        admin.url = "game_server:7779";
        var nowhere = new PrintWriter(Writer.nullWriter());
        var cli = new CliContext(Map.of(), new BufferedReader(Reader.nullReader()), nowhere, nowhere, false);

        assertThat(admin.address(cli, "/readyz")).hasToString("http://game_server:7779/readyz");
    }

    private CliResult run(Object... arguments) {
        return CliResult.with(environment, arguments);
    }

    private TeemProcess serve() {
        environment.put("TEEM_DATA", folder.resolve("data").toString());
        var teem = TeemProcess.start(environment, "serve", "--port=0", "--ws-port=0", "--admin-port=0");
        environment.put("TEEM_PORT", Integer.toString(teem.port()));
        environment.put("TEEM_ADMIN_PORT", Integer.toString(teem.adminPort()));
        return teem;
    }

    private Path certify(String name) throws Exception {
        Path store = folder.resolve(name + ".p12");
        var command =
                new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", "" + store));
        command.addAll(List.of(
                "-J-XX:TieredStopAtLevel=1 -genkeypair -alias a -dname CN=game.example -keyalg EC -storepass password"
                        .split(" ")));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        char[] password = "password".toCharArray();
        var keys = KeyStore.getInstance(store.toFile(), password);
        Files.writeString(
                folder.resolve(name + ".key"),
                pem("PRIVATE KEY", keys.getKey("a", password).getEncoded()));
        return Files.writeString(
                folder.resolve(name + ".pem"),
                pem("CERTIFICATE", keys.getCertificate("a").getEncoded()));
    }

    private static String pem(String label, byte[] der) {
        return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(der));
    }
}
