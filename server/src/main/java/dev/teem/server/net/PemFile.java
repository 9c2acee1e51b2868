package dev.teem.server.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a PEM file at one moment. It may hold certificates, a key and other text, in any order. */
public record PemFile(Path path, String text) {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END");

    /** Reads the first MiB of the file, as one character for each byte. */
    public static PemFile read(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return new PemFile(path, new String(in.readNBytes(MAX_BYTES), ISO_8859_1));
        }
    }

    /** Returns the certificates in the file's order, and passes over everything else. */
    public List<X509Certificate> certificates() throws CertificateException {
        var certificates = new ArrayList<X509Certificate>();
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        try {
            for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
                var der = new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)));
                certificates.add((X509Certificate) factory.generateCertificate(der));
            }
        } catch (IllegalArgumentException e) {
            throw new CertificateException(e.getMessage(), e);
        }
        return certificates;
    }

    /** Leaves out the text, which may hold a key. */
    @Override
    public String toString() {
        return path.toString();
    }
}
