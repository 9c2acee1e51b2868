package dev.teem.server.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.teem.server.net.tls.PemFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * The TLS trust manager of the commands that connect to a server, which trusts the certificates of one PEM file. A
 * server that presents the file's first certificate is trusted under any host name, since such commands often run
 * beside the server and reach it on loopback. Any other certificate must be signed by one in the file, and must match
 * the host name.
 */
public final class ServerTrust extends X509ExtendedTrustManager {
    private final Certificate pinned;
    private final X509ExtendedTrustManager signers;

    private ServerTrust(List<? extends Certificate> certificates) throws GeneralSecurityException, IOException {
        pinned = certificates.get(0);
        var anchors = KeyStore.getInstance(KeyStore.getDefaultType());
        anchors.load(null, null);
        for (Certificate certificate : certificates) {
            anchors.setCertificateEntry("anchor-" + anchors.size(), certificate);
        }
        var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(anchors);
        signers = (X509ExtendedTrustManager) factory.getTrustManagers()[0];
    }

    public static ServerTrust of(Path pem) throws CliException {
        try {
            List<? extends Certificate> certificates = certificatesIn(PemFile.read(pem));
            if (certificates.isEmpty()) {
                throw new CliException(pem + " holds no PEM certificate");
            }
            return new ServerTrust(certificates);
        } catch (GeneralSecurityException e) {
            throw new CliException(pem + " holds no PEM certificate: " + e.getMessage());
        } catch (IOException e) {
            throw new CliException("cannot read the certificate: " + CliException.describe(e));
        }
    }

    /**
     * Returns the file's certificates. The file may be the server's own, with its private key in it. The JDK's other
     * formats, DER and PKCS #7, are accepted too.
     */
    private static List<? extends Certificate> certificatesIn(PemFile file) throws CertificateException {
        List<X509Certificate> certificates = file.certificates();
        if (!certificates.isEmpty()) {
            return certificates;
        }
        var bytes = new ByteArrayInputStream(file.text().getBytes(ISO_8859_1));
        return List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(bytes));
    }

    SSLContext context() {
        try {
            var context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {this}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM cannot set up TLS", e);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        if (!pinned.equals(chain[0])) {
            signers.checkServerTrusted(chain, type, socket);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        if (!pinned.equals(chain[0])) {
            signers.checkServerTrusted(chain, type, engine);
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        signers.checkServerTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) throws CertificateException {
        checkClientTrusted(chain, type);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw new CertificateException("only servers are trusted");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return signers.getAcceptedIssuers();
    }
}
