package dev.diorama.web.access;

import dev.diorama.web.Client;
import dev.diorama.web.TestServer;

/** A server that has both tokens. */
final class Guarded {
    static final String WRITE_TOKEN = "of-the-writer";
    /** With what base64 may hold, and a subprotocol's name may not. */
    static final String READ_TOKEN = "of/the+reader=";

    static final String[] WRITER = bearer(WRITE_TOKEN);
    static final String[] READER = bearer(READ_TOKEN);
    static final String LISTED_ORIGIN = "https://dashboard.example";
    static final String CRATE = "{'id':'crate','mesh':{'shape':'box'}}";

    static final TestServer SERVER = start("--diorama.allowed-origins=https://Dashboard.example:443/");

    private Guarded() {}

    static TestServer start(String setting) {
        return TestServer.start("--diorama.token=" + WRITE_TOKEN, "--diorama.read-token=" + READ_TOKEN, setting);
    }

    static String[] bearer(String token) {
        return new String[] {"Authorization", "Bearer " + token};
    }

    /** The path of a new scene with one crate in it. */
    static String sceneOn(Client server) {
        String scene = Client.newScene();
        server.post(scene + "/nodes", CRATE, WRITER).ok();
        return scene;
    }

    static String viewOf(String scene) {
        return scene.replace("/scenes/", "/view/");
    }
}
