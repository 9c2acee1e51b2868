package dev.teem.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls the admin port over HTTP as an operator does: console commands, metrics and other routes. */
final class AdminHttpClient {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final JsonMapper JSON = new JsonMapper();

    private final int port;
    private final String token;

    AdminHttpClient(int port, String token) {
        this.port = port;
        this.token = token;
    }

    HttpResponse<String> send(String method, String path, String body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofSeconds(60))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    HttpResponse<String> get(String path) {
        return send("GET", path, "");
    }

    HttpResponse<String> postCommand(String command) {
        return send("POST", "/console", command);
    }

    String text(String command) {
        return bodyOf(postCommand(command), 200);
    }

    JsonNode json(String command) {
        return json(command, 200);
    }

    JsonNode json(String command, int status) {
        return JSON.readTree(bodyOf(send("POST", "/console", command, "Accept", "application/json"), status));
    }

    String refusal(String command) {
        return bodyOf(postCommand(command), 400);
    }

    /** Scrapes the metrics, and returns each value under its series' name and labels as the scrape spells them. */
    Map<String, Double> metrics() {
        return seriesIn(bodyOf(get("/metrics"), 200));
    }

    static Map<String, Double> seriesIn(String scrape) {
        var series = new TreeMap<String, Double>();
        scrape.lines().filter(line -> !line.startsWith("#")).forEach(line -> {
            int space = line.lastIndexOf(' ');
            series.put(line.substring(0, space), Double.valueOf(line.substring(space + 1)));
        });
        return series;
    }

    private static String bodyOf(HttpResponse<String> response, int status) {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        return response.body();
    }
}
