package dev.diorama.web.wire.query;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.CommonForms;
import dev.diorama.geometry.intersect.Solid;
import dev.diorama.geometry.math.Aabb;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.json.Value;
import dev.diorama.query.Collisions;
import dev.diorama.query.Distance;
import dev.diorama.query.Nearest;
import dev.diorama.query.Overlaps;
import dev.diorama.query.Pending;
import dev.diorama.query.Scope;
import dev.diorama.query.Zones;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Reads the body of a query about what touches or is near what.
 *
 * @param start the query's first step, to be taken under the scene's read lock
 */
public record QueryInput<T>(Selection selection, boolean includeHidden, Function<Scope, Pending<T>> start) {
    private static final int MOST_NEAREST = 10_000;

    public static QueryInput<List<String>> overlaps(Value body) {
        body.object(List.of("box", "sphere", "node", "zone", "includeHidden", "exclude"));
        String given = body.atMostOne("box", "sphere", "node", "zone");
        if (given == null) {
            throw body.invalid("needs one of the fields 'box', 'sphere', 'node' and 'zone'");
        }
        Value volume = body.required(given);
        if (given.equals("node")) {
            String node = volume.text();
            return of(body, scope -> Overlaps.start(scope, node));
        }
        if (given.equals("zone")) {
            String zone = volume.text();
            return of(body, scope -> Zones.start(scope, zone));
        }
        Solid solid = given.equals("box") ? box(volume) : sphere(volume);
        return of(body, scope -> Overlaps.start(scope, solid));
    }

    public static QueryInput<List<Collisions.Pair>> collisions(Value body) {
        String a = body.object(List.of("a", "b", "subtree", "ignore", "includeHidden", "exclude"))
                .required("a")
                .text();
        String b = body.optional("b", Value::text);
        Collisions.Request request = new Collisions.Request(
                a, b, subtree(body), body.merged("ignore", List.of(), List.of(), QueryInput::pairs));
        return of(body, scope -> Collisions.start(scope, request));
    }

    private static List<Collisions.Pair> pairs(Value pairs) {
        return pairs.elements().stream()
                .map(pair -> {
                    pair.expect(pair.json().isArray() && pair.json().size() == 2, "a pair of ids");
                    return new Collisions.Pair(
                            pair.elements().get(0).text(),
                            pair.elements().get(1).text());
                })
                .toList();
    }

    private static boolean subtree(Value body) {
        return body.merged("subtree", true, true, Value::bool);
    }

    public static QueryInput<Optional<Distance>> distance(Value body) {
        String a = body.object(List.of("a", "b", "subtree", "maxDistance", "includeHidden", "exclude"))
                .required("a")
                .text();
        String b = body.optional("b", Value::text);
        double farthest = maxDistance(body);
        boolean subtree = subtree(body);
        return of(body, scope -> Distance.start(scope, a, b, subtree, farthest));
    }

    public static QueryInput<List<Nearest>> nearest(Value body) {
        body.object(List.of("point", "count", "maxDistance", "tags", "includeHidden", "exclude"));
        Nearest.Search search = new Nearest.Search(
                body.required("point").vector(),
                body.merged("count", 1, 1, count -> (int) count.whole(1, MOST_NEAREST)),
                maxDistance(body),
                Set.copyOf(body.merged("tags", List.of(), List.of(), CommonForms::tags)));
        return of(body, scope -> Nearest.start(scope, search));
    }

    static double maxDistance(Value body) {
        return requireNonNullElse(body.optional("maxDistance", Value::notNegative), Double.POSITIVE_INFINITY);
    }

    private static <T> QueryInput<T> of(Value body, Function<Scope, Pending<T>> start) {
        return new QueryInput<>(
                new Selection(Role.COLLIDING, CommonForms.excluded(body)),
                body.merged("includeHidden", true, true, Value::bool),
                start);
    }

    private static Solid box(Value box) {
        Vec3 min = box.object(List.of("min", "max")).required("min").vector();
        Vec3 max = box.required("max").vector();
        if (min.x() > max.x() || min.y() > max.y() || min.z() > max.z()) {
            throw box.required("max").invalid("must be no less than 'min' along any axis");
        }
        return Solid.box(new Aabb(min, max));
    }

    private static Solid sphere(Value sphere) {
        sphere.object(List.of("center", "radius"));
        return Solid.ball(
                sphere.required("center").vector(), sphere.required("radius").notNegative());
    }
}
