package dev.diorama.store;

import dev.diorama.web.Answer;
import dev.diorama.web.Client;
import java.util.List;
import java.util.Random;

/** Seeded writes of every kind to a scene that {@link FullScene} has built. Many are refused, as they should be. */
final class RandomEdits {
    private final Client api;
    private final String scene;
    private final Random random;

    RandomEdits(Client api, String scene, long seed) {
        this.api = api;
        this.scene = scene;
        this.random = new Random(seed);
    }

    Answer next() {
        List<String> ids = api.get(scene + "/nodes").each("id");
        String id = ids.isEmpty() ? "none" : ids.get(random.nextInt(ids.size()));
        String other =
                ids.isEmpty() || random.nextInt(4) == 0 ? "null" : "'" + ids.get(random.nextInt(ids.size())) + "'";
        String created = "n" + random.nextInt(40);
        return switch (random.nextInt(15)) {
            case 12 ->
                op(
                        "patch",
                        id,
                        "{'joint':{'type':'" + (random.nextBoolean() ? "revolute" : "prismatic") + "','name':'j"
                                + random.nextInt(3) + "','mimic':"
                                + (random.nextInt(3) == 0 ? "{'joint':'j0','multiplier':2}" : "null") + "}}");
            case 13, 14 ->
                api.post(
                        scene + "/joints",
                        "{'under':" + (random.nextBoolean() ? other : "null") + ",'values':{'j" + random.nextInt(2)
                                + "':" + random.nextDouble() + "}}");
            case 0, 1, 2 ->
                op("create", created, "{'parent':" + other + ",'mesh':{'shape':'box'},'position':" + vector() + "}");
            case 3 -> op("patch", id, "{'parent':" + other + ",'keep':'world'}");
            case 4 -> op("patch", id, "{'parent':" + other + "}");
            case 5 ->
                api.post(
                        scene + "/batch",
                        "{'ops':[{'op':'delete','id':'" + (random.nextBoolean() ? id : created) + "'}]}");
            case 6 -> op("patch", id, "{'translateBy':" + vector() + ",'rotateBy':{'axis':[1,2,3],'angleDeg':17}}");
            case 7 ->
                op(
                        "put",
                        id,
                        "{'parent':" + other + ",'material':{'texture':'paint','roughness':" + random.nextDouble()
                                + "}}");
            case 8 -> op("patch", id, random.nextBoolean() ? "{'model':{'asset':'kit'}}" : "{'model':null}");
            case 9 -> api.patch(scene + "/meshes/tri", "{'positions':[0,0,0,1,0,0,0," + random.nextDouble() + ",0]}");
            case 10 -> api.put(scene, "{'exposure':" + random.nextDouble() + "}");
            default -> api.post(scene + "/transforms", "{'ids':['" + id + "'],'scales':" + vector() + "}");
        };
    }

    private Answer op(String op, String id, String node) {
        return api.post(scene + "/batch", "{'ops':[{'op':'" + op + "','id':'" + id + "','node':" + node + "}]}");
    }

    private String vector() {
        return random.doubles(3, 0.5, 2).boxed().toList().toString();
    }
}
