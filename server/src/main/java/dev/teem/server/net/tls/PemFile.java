package dev.teem.server.net.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.util.encoders.DecoderException;

/** The text of a PEM file at one moment. It may hold certificates, a key and other text, in any order. */
public record PemFile(Path path, String text) {
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN (CERTIFICATE)-----([^-]*)-----END");
    private static final Pattern PRIVATE_KEY =
            Pattern.compile("-----BEGIN ((?:RSA |EC )?PRIVATE KEY)-----([^-]*)-----END");

    /** Reads the first MiB of the file, as one character for each byte. */
    public static PemFile read(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return new PemFile(path, new String(in.readNBytes(MAX_BYTES), ISO_8859_1));
        }
    }

    /** Returns the certificates in the file's order, and passes over everything else. */
    public List<X509Certificate> certificates() throws CertificateException {
        var certificates = new ArrayList<X509Certificate>();
        for (String block : blocks(CERTIFICATE)) {
            try {
                certificates.add(
                        new JcaX509CertificateConverter().getCertificate((X509CertificateHolder) parse(block)));
            } catch (IOException e) {
                throw new CertificateException(e.getMessage(), e);
            }
        }
        return certificates;
    }

    /**
     * Returns the first unencrypted private key, which may be in the form PKCS #8, PKCS #1 or SEC 1. The last two need
     * not name their algorithm or curve, so they get those of the public key.
     */
    Optional<PrivateKeyInfo> privateKey(PublicKey publicKey) throws IOException {
        List<String> blocks = blocks(PRIVATE_KEY);
        if (blocks.isEmpty()) {
            return Optional.empty();
        }
        Object key = parse(blocks.get(0));
        if (key instanceof PEMKeyPair keyPair) {
            var algorithm =
                    SubjectPublicKeyInfo.getInstance(publicKey.getEncoded()).getAlgorithm();
            return Optional.of(
                    new PrivateKeyInfo(algorithm, keyPair.getPrivateKeyInfo().parsePrivateKey()));
        }
        return Optional.of((PrivateKeyInfo) key);
    }

    /**
     * Picks out the blocks of one kind, each as two markers around one line of Base64. PEMParser needs that, and would
     * stop at an unknown or broken block of another kind.
     */
    private List<String> blocks(Pattern kind) {
        return kind.matcher(text)
                .results()
                .map(block -> "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                        .formatted(block.group(1), block.group(2).replaceAll("[^A-Za-z0-9+/=]", "")))
                .toList();
    }

    private static Object parse(String block) throws IOException {
        try (var parser = new PEMParser(new StringReader(block))) {
            return parser.readObject();
        } catch (DecoderException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Leaves out the text, which may hold a key. */
    @Override
    public String toString() {
        return path.toString();
    }
}
