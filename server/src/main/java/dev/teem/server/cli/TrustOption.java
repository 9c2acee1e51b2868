package dev.teem.server.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The {@code --tls-cert} option, which makes a command connect to a server over TLS and says which certificate to
 * trust.
 */
public final class TrustOption {
    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Uses TLS, and trusts this PEM certificate: the server's own, or its signer's.")
    public @Nullable Path certificate;

    /**
     * Returns the hint to add when a server closes the connection, since a TLS port silently closes a plain-text
     * connection.
     */
    public String tlsHint() {
        return certificate == null ? "; if the server uses TLS, give --tls-cert" : "";
    }
}
