package dev.teem.server.auth;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class UserTextTest {
    @Test
    void aQuotedNameIsPlainAndReadsBackAsJson() {
        String invisibleTag = Character.toString(0xE0041);
        String name = "a\"b\\c\n\033[2J" + invisibleTag;

        String quoted = UserText.quoted(name);

        assertThat(quoted).matches("[ -~]+");
        assertThat(JsonMapper.shared().readValue(quoted, String.class)).isEqualTo(name);
    }

    @Test
    void aLongTextIsCutBetweenCharacters() {
        assertThat(UserText.quoted("🐗".repeat(256))).isEqualTo('"' + "🐗".repeat(256) + '"');
        assertThat(UserText.quoted("🐗".repeat(257))).isEqualTo('"' + "🐗".repeat(256) + "...\"");
    }
}
