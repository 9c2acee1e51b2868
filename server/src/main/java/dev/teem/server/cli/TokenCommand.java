package dev.teem.server.cli;

import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "Prints a JWT, signed with TEEM_AUTH_SECRET or the data folder's secret.",
        footer = "  teem token quests --role host --ttl 30d")
public final class TokenCommand extends Subcommand {
    @Parameters(paramLabel = "NAME", description = "The token's subject. A player is known by it.")
    String name = "";

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            converter = OptionConverters.RoleName.class,
            description = "player, observer, host or admin. Default: player.")
    Role role = Role.PLAYER;

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            converter = OptionConverters.Time.class,
            description = "How long it is good for. Default: 24h.")
    Duration ttl = Duration.ofHours(24);

    @Mixin
    DataOption data = new DataOption();

    @Override
    public int run(CliContext cli) throws IOException, CliException {
        Secrets secrets = data.findSecrets(cli).orElseThrow(() -> new CliException(data.missingSecretMessage()));
        try {
            cli.out().println(secrets.sign(name, role, ttl));
        } catch (IllegalArgumentException e) {
            throw CliException.usage(String.valueOf(e.getMessage()));
        }
        return 0;
    }
}
