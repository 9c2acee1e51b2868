package dev.teem.server.net.tls;

import dev.teem.server.auth.FileErrorMessages;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;

/** A certificate chain and its private key, as the files held them at one moment. Both may be in one file. */
record PemPair(PemFile certificateFile, PemFile keyFile) {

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
            throw new IOException("cannot read the TLS " + what + " " + file + ": " + FileErrorMessages.describe(e), e);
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

    private PrivateKey keyFor(PublicKey publicKey) throws IOException {
        String mismatch = "the TLS key " + keyFile + " does not match the certificate " + certificateFile;
        Optional<PrivateKeyInfo> info;
        try {
            info = keyFile.privateKey(publicKey);
            if (info.isPresent()) {
                var spec = new PKCS8EncodedKeySpec(info.get().getEncoded());
                PrivateKey privateKey =
                        KeyFactory.getInstance(publicKey.getAlgorithm()).generatePrivate(spec);
                if (matches(privateKey, publicKey)) {
                    return privateKey;
                }
            }
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new IOException(mismatch, e);
        }
        throw new IOException(
                info.isPresent() ? mismatch : "the TLS key " + keyFile + " holds no unencrypted PEM private key");
    }

    private static boolean matches(PrivateKey privateKey, PublicKey publicKey) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (publicKey.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> publicKey.getAlgorithm();
                });
        signature.initSign(privateKey);
        signature.update(publicKey.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(publicKey);
        signature.update(publicKey.getEncoded());
        return signature.verify(signed);
    }
}
