package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.SignedJWT;
import dev.teem.server.auth.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FolderCommandsTest {
    @TempDir
    Path folder;

    @Test
    void whatInitWritesPassesCheckAndIsNeverOverwritten() throws Exception {
        Path world = folder.resolve("my world");

        assertThat(CliResult.of("init", world).succeeded()).containsPattern("--content ['\"].*my world['\"]$");

        assertThat(CliResult.of("check", world).succeeded()).contains("is OK");
        CliResult.of("init", world).failedWith(1, "already holds content");
        CliResult.of("init", world.resolve("world.yaml")).failedWith(1, "not a folder");
    }

    @Test
    void wrongContentGetsEveryFaultFromEachCommandThatReadsIt() throws Exception {
        Files.writeString(folder.resolve("a.yaml"), "blocks:\n  grass: {solidd: true}\n  glass: {opaque: 3}\n");

        for (CliResult run :
                new CliResult[] {CliResult.of("check", folder), CliResult.of("demo", "--content", folder)}) {
            assertThat(run.exitCode()).isEqualTo(2);
            assertThat(run.err())
                    .contains("a.yaml:2:11: ", "solid", "a.yaml:3:")
                    .doesNotContain("\tat ");
        }
        assertThat(CliResult.of("check", folder.resolve("missing")).exitCode()).isEqualTo(2);
    }

    @Test
    void aTokenIsSignedWithTheDataFoldersSecret() throws Exception {
        Secrets.findOrCreate(Map.of(), folder);

        String token = CliResult.with(
                        Map.of("TEEM_DATA", folder.toString()), "token", "@ann", "--role=host", "--ttl=2h")
                .succeeded();

        var claims = SignedJWT.parse(token).getJWTClaimsSet();
        assertThat(claims.getSubject()).isEqualTo("@ann");
        assertThat(claims.getClaim("role")).isEqualTo("host");
        assertThat(claims.getExpirationTime().toInstant())
                .isEqualTo(claims.getIssueTime().toInstant().plusSeconds(7200));
    }

    @Test
    void aTokenNeedsASecretAndAName() {
        CliResult.of("token", "ann", "--data", folder).failedWith(1, "TEEM_AUTH_SECRET");
        CliResult.with(Map.of(Secrets.VARIABLE, "short"), "token", "ann").failedWith(1, "too short");
        CliResult.with(TeemProcess.ENVIRONMENT, "token", "").failedWith(2, "empty");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void thereIsNothingToBackUpOrRestoreInAnEmptyFolder() {
        CliResult.of("backup", folder.resolve("backups"), "--data", folder).failedWith(1, "no saved world");
        CliResult.of("restore", folder, "--data", folder.resolve("data")).failedWith(1, "no backup");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void bothNativeLibrariesAreUnpacked() {
        CliResult.of("unpack-natives", folder).succeeded();

        assertThat(folder)
                .isDirectoryContaining("glob:**/librocksdb*.so")
                .isDirectoryContaining("glob:**/libnetty_transport_native_epoll_*.so");
    }
}
