package dev.diorama.web.wire.query;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.CommonForms;
import dev.diorama.geometry.math.Vec3;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.json.Value;
import dev.diorama.query.QueryLimits;
import dev.diorama.query.Rays;
import dev.diorama.scene.Selection;
import dev.diorama.scene.component.Role;
import dev.diorama.web.wire.body.JsonCursor;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Reads one ray, or many under {@code rays}. These go straight into one array, so that a sweep takes little memory. */
public record RaysInput(Rays rays, boolean isBatch, Selection selection, boolean includeHidden) {
    private static final List<String> OF_A_RAY = List.of("origin", "direction", "minDistance", "maxDistance");
    private static final List<String> FIELDS = List.of(
            "origin",
            "direction",
            "minDistance",
            "maxDistance",
            "exclude",
            "all",
            "includeHidden",
            "tolerance",
            "rays");

    public static RaysInput read(JsonCursor json, QueryLimits limits) {
        DoubleArrayList numbers = new DoubleArrayList();
        ObjectNode fields = JsonNodeFactory.instance.objectNode();
        json.forEachField(FIELDS, field -> {
            if (!field.equals("rays") || json.isNull()) {
                fields.set(field, json.value().json());
                return;
            }
            fields.put(field, true);
            json.forEachElement(() -> {
                limits.checkRays(numbers.size() / Rays.STRIDE + 1);
                readRay(json, numbers);
            });
        });
        Value body = Value.inBody(fields, "");
        body.atMostOne("rays", "origin");
        body.atMostOne("rays", "direction");
        boolean isBatch = body.get("rays") != null;
        if (!isBatch) {
            addRay(body, numbers);
        }
        double[] all = numbers.toDoubleArray();
        double farthest = QueryInput.maxDistance(body);
        double nearest = requireNonNullElse(body.optional("minDistance", Value::notNegative), 0.0);
        for (int at = 0; at < all.length; at += Rays.STRIDE) {
            all[at + Rays.FAR] = Double.isNaN(all[at + Rays.FAR]) ? farthest : all[at + Rays.FAR];
            all[at + Rays.NEAR] = Double.isNaN(all[at + Rays.NEAR]) ? nearest : all[at + Rays.NEAR];
        }
        double tolerance = requireNonNullElse(body.optional("tolerance", Value::notNegative), Rays.DEFAULT_TOLERANCE);
        return new RaysInput(
                new Rays(all, body.merged("all", false, false, Value::bool), tolerance),
                isBatch,
                new Selection(Role.SENSED, CommonForms.excluded(body)),
                body.merged("includeHidden", false, false, Value::bool));
    }

    /** With no tree, which would cost more than casting the ray. */
    private static void readRay(JsonCursor json, DoubleArrayList numbers) {
        JsonCursor.reserveGrowth(numbers, Rays.STRIDE, "Reading this many rays");
        double[] ray = {Double.NaN, 0, 0, Double.NaN, 0, 0, Double.NaN, Double.NaN};
        json.forEachField(OF_A_RAY, field -> {
            if (field.endsWith("Distance")) {
                ray[field.equals("maxDistance") ? Rays.FAR : Rays.NEAR] =
                        json.isNull() ? Double.NaN : json.value().notNegative();
                return;
            }
            double[] vector = Memory.scratch(json::numbers);
            if (vector.length != 3) {
                throw Refusal.invalid("'" + field + "' must be 3 numbers in an array.")
                        .at(json.pointer());
            }
            System.arraycopy(vector, 0, ray, field.equals("origin") ? 0 : 3, 3);
        });
        if (Double.isNaN(ray[0]) || Double.isNaN(ray[3])) {
            throw Refusal.invalid("A ray needs the fields 'origin' and 'direction'.")
                    .at(json.pointer());
        }
        if (ray[3] == 0 && ray[4] == 0 && ray[5] == 0) {
            throw Refusal.invalid("'direction' is zero, and so has no direction.")
                    .at(json.pointer() + "/direction");
        }
        numbers.addElements(numbers.size(), ray);
    }

    private static void addRay(Value ray, DoubleArrayList numbers) {
        Vec3 origin = ray.required("origin").vector();
        Vec3 direction = ray.required("direction").direction();
        numbers.addElements(numbers.size(), new double[] {
            origin.x(), origin.y(), origin.z(), direction.x(), direction.y(), direction.z(), Double.NaN, Double.NaN
        });
    }
}
