package dev.diorama.web.access;

import dev.diorama.web.Client;
import tools.jackson.databind.JsonNode;

/** A named token, made for a test. */
record Issued(String id, String secret) {
    /** {@code terms} are the body's fields beside the name. */
    static Issued on(Client server, String name, String terms) {
        return by(server, Guarded.WRITER, name, terms);
    }

    static Issued by(Client server, String[] maker, String name, String terms) {
        JsonNode token = server.post("/tokens", "{'name':'" + name + "'," + terms + "}", maker)
                .expect(201)
                .json();
        return new Issued(token.get("id").asString(), token.get("token").asString());
    }

    /** {@code scene} is a path such as {@code /scenes/demo}. */
    static Issued writer(Client server, String scene) {
        return on(server, "Robot", "'access':'write'," + scenes(scene));
    }

    static Issued reader(Client server, String scene) {
        return on(server, "Customer", "'access':'read'," + scenes(scene));
    }

    static String scenes(String scene) {
        return "'scenes':['" + idOf(scene) + "']";
    }

    static String idOf(String scene) {
        return scene.substring("/scenes/".length());
    }

    String[] header() {
        return Guarded.bearer(secret);
    }

    void revoke(Client server) {
        server.delete("/tokens/" + id, Guarded.WRITER).expect(204);
    }
}
