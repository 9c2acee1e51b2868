package dev.teem.server.cli;

import dev.teem.storage.NativeLibrary;
import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "unpack-natives",
        hidden = true,
        description = "Unpacks the native libraries, so that a server needs no temp folder to run them from.",
        footer = "  teem unpack-natives lib && TEEM_JAVA_OPTS=-Djava.library.path=lib teem serve")
public final class UnpackNativesCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The folder for java.library.path.")
    Path folder = Path.of("");

    @Override
    public int run(CliContext cli) throws IOException {
        cli.out().println(NativeLibrary.unpack(folder));
        String epoll = "libnetty_transport_native_epoll_" + PlatformDependent.normalizedArch() + ".so";
        try (InputStream packed = UnpackNativesCommand.class.getResourceAsStream("/META-INF/native/" + epoll)) {
            if (packed != null) { // On other platforms Netty uses the JDK's sockets.
                Files.copy(packed, folder.resolve(epoll), StandardCopyOption.REPLACE_EXISTING);
                cli.out().println(folder.resolve(epoll));
            }
        }
        return 0;
    }
}
