package dev.diorama.physics.world;

import dev.diorama.guard.Account;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.physics.bullet.Space;
import dev.diorama.physics.capture.BodySpec;
import dev.diorama.physics.form.Blueprint;
import dev.diorama.physics.form.Form;
import dev.diorama.physics.form.Frame;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The bodies that Bullet has, kept level with those of the scene. */
final class DynamicBodies {
    private static final int BYTES_PER_BODY = 6 << 10;
    private static final int BYTES_PER_PIECE = 8 << 10;

    /** The heaviest body has this mass in Bullet, some of whose thresholds are absolute. */
    private static final double HEAVIEST_IN_BULLET = 16;

    /**
     * What an update did.
     *
     * @param disturbed the packed boxes where a body has come or gone
     * @param carried the regions of those that a write has taken along with their parents
     */
    record Changes(List<double[]> disturbed, List<double[]> carried) {}

    private record ShapeKey(Form form, boolean wantsFeet) {}

    private record Prepared(BodySpec spec, Frame node, Blueprint blueprint, SharedShape shape) {}

    private final Space space;
    private final PairFilter pairs;
    private final Vector3dc gravity;
    private final Limits limits;
    private final Runnable checkTime;
    private final Account memory = Account.held();
    private Long2ObjectMap<DynamicBody> byOrdinal = new Long2ObjectLinkedOpenHashMap<>();
    private List<DynamicBody> all = List.of();
    private List<String> pinned = List.of();
    private double massUnit;

    DynamicBodies(Space space, PairFilter pairs, Vector3dc gravity, Limits limits, Runnable checkTime) {
        this.space = space;
        this.pairs = pairs;
        this.gravity = gravity;
        this.limits = limits;
        this.checkTime = checkTime;
    }

    /** Each after its owner. */
    List<DynamicBody> all() {
        return all;
    }

    boolean has(long ordinal) {
        return byOrdinal.containsKey(ordinal);
    }

    List<String> pinned() {
        return pinned;
    }

    /** The kilograms in one of Bullet's units. It is set by the first bodies. */
    double massUnit() {
        return massUnit;
    }

    /** A body that differs from its spec is replaced. {@code faults} hears of those that cannot be bodies, and may throw. */
    Changes update(List<BodySpec> specs, Consumer<Refusal> faults) {
        List<Prepared> prepared = prepare(specs, faults);
        if (massUnit == 0) {
            massUnit = prepared.stream()
                            .mapToDouble(one ->
                                    one.shape().form.massOf(one.spec().state().bodyOrDefault()))
                            .max()
                            .orElse(0)
                    / HEAVIEST_IN_BULLET;
        }
        pairs.expect(
                prepared.size(),
                prepared.stream().mapToLong(one -> one.shape().hulls.count()).sum(),
                specs.stream().anyMatch(spec -> spec.state().joint() != null));
        Changes changes = new Changes(new ArrayList<>(), new ArrayList<>());
        Long2ObjectMap<DynamicBody> kept = new Long2ObjectOpenHashMap<>();
        LongSet carried = new LongOpenHashSet();
        for (Prepared one : prepared) {
            BodySpec spec = one.spec();
            DynamicBody known = byOrdinal.get(spec.ordinal());
            if (known == null || !known.resolver.isWrittenAs(spec)) {
                continue;
            }
            if (!known.resolver.hasFrame(spec.frame())) {
                carried.add(spec.ordinal());
            } else if (known.blueprint.equals(one.blueprint())
                    && known.spec.hangsOn() == spec.hangsOn()
                    && known.spec.owner() == spec.owner()
                    && (spec.owner() == BodySpec.NONE || kept.containsKey(spec.owner()))) {
                kept.put(spec.ordinal(), known);
            }
        }
        // From the last, so that a joint goes before the body that it hangs on.
        for (int i = all.size() - 1; i >= 0; i--) {
            if (!kept.containsKey(all.get(i).spec.ordinal())) {
                changes.disturbed().add(all.get(i).box());
                all.get(i).remove();
            }
        }
        byOrdinal = new Long2ObjectLinkedOpenHashMap<>();
        for (Prepared one : prepared) {
            DynamicBody body =
                    kept.containsKey(one.spec().ordinal()) ? kept.get(one.spec().ordinal()) : add(one, faults);
            if (body != null) {
                byOrdinal.put(one.spec().ordinal(), body);
                if (carried.contains(one.spec().ordinal())) {
                    changes.carried().add(body.box());
                }
            }
        }
        all = List.copyOf(byOrdinal.values());
        pinned = specs.stream()
                .filter(spec -> has(spec.ordinal()))
                .flatMap(spec -> spec.pinned().stream())
                .toList();
        return changes;
    }

    private List<Prepared> prepare(List<BodySpec> specs, Consumer<Refusal> faults) {
        Map<Blueprint, Form> forms = new HashMap<>();
        Map<ShapeKey, SharedShape> known = new HashMap<>();
        for (DynamicBody body : all) {
            forms.put(body.blueprint, body.shape.form);
            known.put(new ShapeKey(body.shape.form, body.shape.wantsFeet), body.shape);
        }
        FlatLandings landings = new FlatLandings(specs, gravity);
        Set<SharedShape> used = new HashSet<>();
        List<Prepared> prepared = new ArrayList<>();
        long bytes = 0;
        for (BodySpec spec : specs) {
            checkTime.run();
            Frame node = Frame.of(spec.world());
            Blueprint blueprint = spec.blueprint(node);
            Form form = forms.computeIfAbsent(
                    blueprint, first -> attempt(spec, faults, () -> first.build(limits, checkTime)));
            if (form == null) {
                continue;
            }
            SharedShape shape = known.computeIfAbsent(
                    new ShapeKey(form, landings.wantsFeet(spec, node, form)),
                    key -> new SharedShape(form, key.wantsFeet()));
            if (used.add(shape)) {
                bytes += (long) shape.hulls.count() * BYTES_PER_PIECE;
            }
            bytes += BYTES_PER_BODY;
            if (bytes > memory.bytes()) {
                memory.grow(bytes - memory.bytes(), "The bodies");
            }
            prepared.add(new Prepared(spec, node, blueprint, shape));
        }
        memory.set(bytes);
        return prepared;
    }

    private @Nullable DynamicBody add(Prepared one, Consumer<Refusal> faults) {
        BodySpec spec = one.spec();
        DynamicBody owner = byOrdinal.get(spec.owner());
        checkTime.run();
        pairs.check(space);
        // Below a faulty body it stands firm with that one.
        return owner == null && spec.owner() != BodySpec.NONE
                ? null
                : attempt(
                        spec,
                        faults,
                        () -> new DynamicBody(
                                space, spec, one.node(), one.blueprint(), one.shape(), owner, gravity, massUnit));
    }

    private static <T> @Nullable T attempt(BodySpec spec, Consumer<Refusal> faults, Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.INVALID) {
                throw refusal;
            }
            faults.accept(spec.about(refusal));
            return null;
        }
    }

    void close() {
        memory.release();
    }
}
