package dev.teem.server.cli;

import dev.teem.server.auth.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/**
 * The {@code --data} option, which names the folder of the saved world. It also finds the secret with which tokens are
 * signed.
 */
public final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder of the saved world and its secret. Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of("data");

    public Optional<Secrets> findSecrets(CliContext cli) throws IOException {
        return Secrets.find(cli.environment(), folder);
    }

    String missingSecretMessage() {
        return "there is no secret to sign a token with: set " + Secrets.VARIABLE
                + ", or give --data a folder that 'teem serve' has been started on (" + folder + " is not one)";
    }
}
