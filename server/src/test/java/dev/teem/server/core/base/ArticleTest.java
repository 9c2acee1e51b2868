package dev.teem.server.core.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArticleTest {
    @Test
    void theArticleFollowsTheSoundOfTheNoun() {
        assertThat(Stream.of("boar", "owl", "Elk", "unicorn").map(IndefiniteArticle::indefinite))
                .containsExactly("a boar", "an owl", "an Elk", "a unicorn");
    }
}
