package dev.teem.server.cli;

import dev.teem.server.auth.Role;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The command-line options that provide a token for the admin port. Without {@code --token}, a short-lived admin token
 * is signed with the server's secret.
 */
final class Credentials {
    @Option(
            names = "--token",
            paramLabel = "JWT",
            description = "The token to send, also TEEM_TOKEN. Default: one signed with the server's secret.")
    @Nullable
    String given;

    @Mixin
    DataOption data = new DataOption();

    String token(CliContext cli) throws IOException, CliException {
        if (given == null) {
            return data.findSecrets(cli)
                    .orElseThrow(() -> new CliException(
                            data.missingSecretMessage() + ". For a demo, give --token the token of its link"))
                    .sign("console", Role.ADMIN, Duration.ofMinutes(5));
        } else if (!given.strip().matches("[!-~]+")) {
            throw CliException.usage("the token is not a JWT; 'teem token NAME --role admin' prints one");
        }
        return given.strip();
    }
}
