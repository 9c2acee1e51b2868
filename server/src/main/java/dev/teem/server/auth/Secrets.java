package dev.teem.server.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The server's own HS256 keys: the one that signs, and the one before it, which is still accepted. Immutable. */
public final class Secrets {
    public static final String VARIABLE = "TEEM_AUTH_SECRET";
    public static final String PREVIOUS_VARIABLE = "TEEM_AUTH_SECRET_PREVIOUS";
    /** The file in the data folder that holds the secret when the environment has none. */
    public static final String FILE_NAME = "auth-secret";

    private static final int MIN_BYTES = 32;

    /** What the JVM makes of a byte that is not in its locale's character set. */
    private static final char UNDECODED = 0xFFFD;

    private final byte[] current;
    private final byte @Nullable [] previous;

    /** Whether the current key was drawn just now, and is nowhere else. */
    private final boolean drawn;

    private Secrets(byte[] current, byte @Nullable [] previous, boolean drawn) {
        this.drawn = drawn;
        this.current = current;
        this.previous = previous;
    }

    /**
     * The secret of the environment, else of the data folder; it is written there first if it is missing.
     *
     * @throws IOException with one line for the operator, if a secret is short or the file is out of reach
     */
    public static Secrets findOrCreate(Map<String, String> environment, Path data) throws IOException {
        Optional<Secrets> found = find(environment, data);
        if (found.isPresent()) {
            return found.get();
        }
        Path file = data.resolve(FILE_NAME);
        SecretFile.create(file, SecretFile.draw());
        return find(environment, data).orElseThrow(() -> new IOException(file + " was removed as it was written"));
    }

    /** As {@link #findOrCreate}, but a new secret is not written until {@link #keepIn}. */
    public static Secrets findOrDraw(Map<String, String> environment, Path data) throws IOException {
        Optional<Secrets> found = find(environment, data);
        return found.isPresent()
                ? found.get()
                : new Secrets(key(SecretFile.draw(), "a new secret"), variable(environment, PREVIOUS_VARIABLE), true);
    }

    /** Writes the secret into a data folder that has proved usable, if it was drawn. */
    public void keepIn(Path data) throws IOException {
        if (drawn) {
            Path file = data.resolve(FILE_NAME);
            String secret = new String(current, StandardCharsets.UTF_8);
            SecretFile.create(file, secret);
            if (!SecretFile.read(file).equals(Optional.of(secret))) {
                throw new IOException("another process has just written " + file + ": start again");
            }
        }
    }

    /** As {@link #findOrCreate}, but gives nothing where there is none. */
    public static Optional<Secrets> find(Map<String, String> environment, Path data) throws IOException {
        byte[] previous = variable(environment, PREVIOUS_VARIABLE);
        byte[] current = variable(environment, VARIABLE);
        if (current == null) {
            Path file = data.resolve(FILE_NAME);
            Optional<String> saved = SecretFile.read(file);
            if (saved.isEmpty()) {
                return Optional.empty();
            }
            current = key(saved.get(), "the secret in " + file);
        }
        return Optional.of(new Secrets(current, previous, false));
    }

    /**
     * A token that this server accepts until {@code ttl} from now.
     *
     * @throws IllegalArgumentException if the subject could not be admitted; the message says why
     */
    public String sign(String subject, Role role, Duration ttl) {
        if (subject.isEmpty()) {
            throw new IllegalArgumentException("a name may not be empty");
        }
        if (Verdict.onSubject(subject, role, false) instanceof Verdict.Refused refused) {
            throw new IllegalArgumentException(refused.reason());
        }
        Instant now = Instant.now();
        var header = new JWSHeader.Builder(JWSAlgorithm.HS256).type(JOSEObjectType.JWT);
        var claims = new JWTClaimsSet.Builder()
                .subject(subject)
                .claim("role", role.label())
                .claim("iat", now.getEpochSecond())
                .claim("exp", now.plus(ttl).getEpochSecond());
        var token = new SignedJWT(header.build(), claims.build());
        try {
            token.sign(new MACSigner(current));
        } catch (JOSEException e) {
            throw new IllegalStateException("this JVM cannot sign with HS256", e);
        }
        return token.serialize();
    }

    boolean signed(SignedJWT token) {
        try {
            return token.verify(new MACVerifier(current))
                    || (previous != null && token.verify(new MACVerifier(previous)));
        } catch (JOSEException e) {
            return false;
        }
    }

    /** An empty variable counts as unset: that is what Compose and Helm make of a value left out. */
    private static byte @Nullable [] variable(Map<String, String> environment, String name) throws IOException {
        String secret = environment.getOrDefault(name, "");
        if (secret.indexOf(UNDECODED) >= 0) {
            throw new IOException(name + " has characters that this locale cannot read: set LC_ALL=C.UTF-8");
        }
        return secret.isEmpty() ? null : key(secret, name);
    }

    private static byte[] key(String secret, String source) throws IOException {
        byte[] key = secret.getBytes(StandardCharsets.UTF_8);
        if (key.length < MIN_BYTES) {
            throw new IOException(source + " is too short: it needs " + MIN_BYTES + " bytes or more");
        }
        return key;
    }
}
