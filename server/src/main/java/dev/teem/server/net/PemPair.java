package dev.teem.server.net;

import dev.teem.server.auth.FileFaults;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A certificate chain and its private key, as the files held them at one moment. Both may be in one file. */
record PemPair(PemFile certificateFile, PemFile keyFile) {
    private static final int DER_INTEGER = 0x02;
    private static final int DER_OCTET_STRING = 0x04;
    private static final int DER_SEQUENCE = 0x30;
    private static final Pattern KEY = Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([^-]*)-----END");

    static PemPair read(Path certificateFile, Path keyFile) throws IOException {
        return new PemPair(readFile("certificate", certificateFile), readFile("key", keyFile));
    }

    SslContext toContext() throws IOException {
        List<X509Certificate> chain = chain();
        PrivateKey privateKey = keyFor(chain.get(0).getPublicKey());
        try {
            return SslContextBuilder.forServer(privateKey, chain).build();
        } catch (IOException | IllegalArgumentException e) {
            throw new IOException("the TLS certificates in " + certificateFile + " are not a chain, leaf first", e);
        }
    }

    private static PemFile readFile(String what, Path file) throws IOException {
        try {
            return PemFile.read(file);
        } catch (IOException e) {
            throw new IOException("cannot read the TLS " + what + " " + file + ": " + FileFaults.describe(e), e);
        }
    }

    private List<X509Certificate> chain() throws IOException {
        List<X509Certificate> chain;
        try {
            chain = certificateFile.certificates();
        } catch (GeneralSecurityException e) {
            throw new IOException("the TLS certificate " + certificateFile + " is damaged", e);
        }
        if (chain.isEmpty()) {
            throw new IOException("the TLS certificate " + certificateFile + " holds no PEM certificate");
        }
        return chain;
    }

    private PrivateKey keyFor(PublicKey certified) throws IOException {
        Matcher block = KEY.matcher(keyFile.text());
        if (!block.find()) {
            throw new IOException("the TLS key " + keyFile + " holds no unencrypted PEM private key");
        }
        String mismatch = "the TLS key " + keyFile + " does not match the certificate " + certificateFile;
        try {
            byte[] der = Base64.getMimeDecoder().decode(block.group(2));
            var spec = new PKCS8EncodedKeySpec(block.group(1) == null ? der : toPkcs8(der, certified));
            PrivateKey privateKey =
                    KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(spec);
            if (!matches(privateKey, certified)) {
                throw new IOException(mismatch);
            }
            return privateKey;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException(mismatch, e);
        }
    }

    private static boolean matches(PrivateKey privateKey, PublicKey certified) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (certified.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> certified.getAlgorithm();
                });
        signature.initSign(privateKey);
        signature.update(certified.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        signature.update(certified.getEncoded());
        return signature.verify(signed);
    }

    /**
     * The JDK reads PKCS #8 only, while cert-manager and others write PKCS #1 or SEC 1. PKCS #8 is such a key behind a
     * version and the algorithm identifier with which the certificate's public key begins (RFC 5208, section 5).
     */
    private static byte[] toPkcs8(byte[] bareKey, PublicKey certified) {
        byte[] info = certified.getEncoded();
        int algorithmAt = 2 + (info[1] < 0 ? info[1] & 0x7F : 0);
        int algorithmBytes = 2 + (info[algorithmAt + 1] & 0x7F);
        var body = new ByteArrayOutputStream();
        body.writeBytes(der(DER_INTEGER, new byte[] {0}));
        body.write(info, algorithmAt, algorithmBytes);
        body.writeBytes(der(DER_OCTET_STRING, bareKey));
        return der(DER_SEQUENCE, body.toByteArray());
    }

    private static byte[] der(int tag, byte[] content) {
        var out = new ByteArrayOutputStream();
        out.write(tag);
        if (content.length > 0xFF) {
            out.write(0x82);
            out.write(content.length >> 8);
        } else if (content.length > 0x7F) {
            out.write(0x81);
        }
        out.write(content.length);
        out.writeBytes(content);
        return out.toByteArray();
    }
}
