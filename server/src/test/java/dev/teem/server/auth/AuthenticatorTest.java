package dev.teem.server.auth;

import static dev.teem.server.auth.Role.HOST;
import static dev.teem.server.auth.Role.PLAYER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.util.Base64URL;
import dev.teem.server.auth.AuthResult.Admitted;
import dev.teem.server.auth.AuthResult.Refused;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AuthenticatorTest {
    private static final String SECRET = "n".repeat(64);
    private static final String OLD_SECRET = "o".repeat(32);
    private static final Duration HOUR = Duration.ofHours(1);

    @TempDir
    Path data;

    @ParameterizedTest
    @EnumSource
    void aSignedTokenAdmitsItsSubjectInItsRole(Role role) throws IOException {
        assertThat(judge(secrets(SECRET).sign("ann", role, HOUR)))
                .isEqualTo(new Admitted(new Identity("ann", role, false)));
    }

    @Test
    void thePreviousSecretIsAcceptedAndNoOther() throws IOException {
        assertThat(judge(secrets(OLD_SECRET).sign("ann", HOST, HOUR))).isInstanceOf(Admitted.class);
        assertThat(judge(secrets("x".repeat(32)).sign("ann", HOST, HOUR))).isInstanceOf(Refused.class);
    }

    @Test
    void aTokenWithoutARoleIsAPlayers() throws Exception {
        assertThat(judge(token(JWSAlgorithm.HS256, "{'sub':'ann','exp':9999999999}")))
                .isEqualTo(new Admitted(new Identity("ann", PLAYER, false)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'sub':'ann','exp':1}                            | expired
            {'sub':'ann'}                                    | no exp
            {'sub':'ann','exp':'never'}                      | not a signed JWT
            {'sub':'ann','exp':9999999999,'nbf':9999999998}  | not valid yet
            {'exp':9999999999}                               | no sub
            {'sub':'ann','exp':9999999999,'role':'root'}     | role
            {'sub':'ann','exp':9999999999,'role':['admin']}  | role
            {'sub':'\\ud800','exp':9999999999}               | Unicode
            text                                             | not a signed JWT
            """)
    void wrongClaimsAreRefusedByName(String claims, String reason) throws Exception {
        assertThat(((Refused) judge(token(JWSAlgorithm.HS256, claims))).reason())
                .contains(reason);
    }

    @Test
    void unsignedAndWrongAlgorithmTokensAreRefused() throws Exception {
        String claims = "{'sub':'ann','exp':9999999999}";
        String good = token(JWSAlgorithm.HS256, claims);
        String body = good.substring(good.indexOf('.'), good.lastIndexOf('.') + 1);
        List<String> wrong = List.of(
                Base64URL.encode("{\"alg\":\"none\"}") + body,
                Base64URL.encode("{\"alg\":\"none\"}") + body + "AAAA",
                Base64URL.encode("null") + body + "AAAA",
                good.substring(0, good.lastIndexOf('.') + 1),
                token(JWSAlgorithm.HS512, claims),
                JwksServer.token(JwksServer.newKey("one"), unchanged -> unchanged),
                "");
        for (String token : wrong) {
            assertThat(judge(token)).as(token).isInstanceOf(Refused.class);
        }
    }

    @Test
    void guestsNeedTheOptionAndAreApartFromTokenPlayers() throws IOException {
        var open = new Authenticator(secrets(SECRET), null, true);
        assertThat(open.admit("", "ann").join()).isEqualTo(new Admitted(new Identity("ann", PLAYER, true)));
        assertThat(new Authenticator(secrets(SECRET), null, false)
                        .admit("", "ann")
                        .join())
                .isInstanceOf(Refused.class);
    }

    @Test
    void aGuestsNameHasUpToSixtyFourCharactersOfAnyWidth() throws IOException {
        var open = new Authenticator(secrets(SECRET), null, true);
        String wolf = Character.toString(0x1F43A);
        assertThat(open.admit("", wolf.repeat(64)).join()).isInstanceOf(Admitted.class);
        assertThat(((Refused) open.admit("", wolf.repeat(65)).join()).cause()).isEqualTo(AuthResult.Cause.SIZE);
    }

    @Test
    void aNameCannotForgeALogLine() {
        String name = "a\"\r\nINFO" + (char) 0x1B + (char) 0x2028;
        assertThat(new Identity(name, PLAYER, true)).hasToString("guest \"a\\\"\\u000d\\u000aINFO\\u001b\\u2028\"");
    }

    @Test
    void racingFirstStartsAgreeOnOneSecretThatOnlyItsOwnerReads() throws Exception {
        Path folder = data.resolve("new");
        assertThat(Secrets.find(Map.of(), folder)).isEmpty();
        assertThat(folder).doesNotExist();

        Callable<String> start = () -> Secrets.findOrCreate(Map.of(), folder).sign("ann", PLAYER, HOUR);
        var starts = Stream.generate(() -> new FutureTask<>(start)).limit(8).toList();
        starts.forEach(task -> new Thread(task).start());
        var server = new Authenticator(Secrets.findOrCreate(Map.of(), folder), null, false);

        for (var token : starts) {
            assertThat(server.verify(token.get()).join()).isInstanceOf(Admitted.class);
        }
        assertThat(folder.toFile().list()).containsExactly("auth-secret");
        assertThat(Files.getPosixFilePermissions(folder.resolve("auth-secret")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aSecretInTheEnvironmentWritesNothing() throws IOException {
        secrets(SECRET);
        assertThat(data).isEmptyDirectory();
    }

    @Test
    void aShortSecretIsRefusedWithoutBeingRepeated() throws IOException {
        String tooShort = "x".repeat(31);
        assertThatThrownBy(() -> secrets(tooShort))
                .hasMessage("TEEM_AUTH_SECRET is too short: it needs 32 bytes or more");
        assertThatThrownBy(() -> Secrets.findOrCreate(Map.of(Secrets.PREVIOUS_VARIABLE, tooShort), data))
                .hasMessageStartingWith("TEEM_AUTH_SECRET_PREVIOUS is too short");
        Path file = Files.writeString(data.resolve("auth-secret"), tooShort + "\n");
        assertThatThrownBy(() -> Secrets.findOrCreate(Map.of(), data))
                .hasMessage("the secret in " + file + " is too short: it needs 32 bytes or more");
    }

    @Test
    void aSecretThatTheLocaleHasGarbledIsRefused() {
        assertThatThrownBy(() -> secrets(Character.toString(0xFFFD).repeat(40))).hasMessageContaining("LC_ALL");
    }

    private Secrets secrets(String secret) throws IOException {
        return Secrets.findOrCreate(Map.of(Secrets.VARIABLE, secret, Secrets.PREVIOUS_VARIABLE, OLD_SECRET), data);
    }

    private AuthResult judge(String token) throws IOException {
        return new Authenticator(secrets(SECRET), null, false).verify(token).join();
    }

    private static String token(JWSAlgorithm algorithm, String claims) throws JOSEException {
        var token = new JWSObject(new JWSHeader(algorithm), new Payload(claims.replace('\'', '"')));
        token.sign(new MACSigner(SECRET));
        return token.serialize();
    }
}
