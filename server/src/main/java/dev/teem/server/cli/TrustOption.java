package dev.teem.server.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a command that connects to a server is told to use TLS. */
final class TrustOption {
    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Uses TLS, and trusts this PEM certificate: the server's own, or its signer's.")
    @Nullable
    Path certificate;

    /** A port under TLS hangs up on plain text without a word, so this is said of a server that did. */
    String adviceOnHangUp() {
        return certificate == null ? "; if the server uses TLS, give --tls-cert" : "";
    }
}
