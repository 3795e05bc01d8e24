package dev.diorama.store.format;

import static dev.diorama.store.format.Values.optional;

import dev.diorama.geometry.Shape;
import dev.diorama.geometry.ShapeKind;
import dev.diorama.geometry.UpAxis;
import dev.diorama.geometry.Volume;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.material.MaterialOverride.AssetImage;
import dev.diorama.scene.Billboard;
import dev.diorama.scene.Camera;
import dev.diorama.scene.Cell;
import dev.diorama.scene.Components;
import dev.diorama.scene.Label;
import dev.diorama.scene.Light;
import dev.diorama.scene.Lod;
import dev.diorama.scene.MeshRef;
import dev.diorama.scene.Portal;
import dev.diorama.scene.Switch;
import dev.diorama.scene.Zone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored form of a node's components: those that it has, each behind a tag that keeps its meaning for good. */
final class StoredComponents {
    private static final int END = 0;
    private static final int NAME = 1;
    private static final int TAGS = 2;
    private static final int DATA = 3;
    private static final int HIDDEN = 4;
    private static final int NEVER_CULLED = 5;
    private static final int STORED_MESH = 6;
    private static final int SHAPE = 7;
    private static final int MATERIAL = 8;
    private static final int CAMERA = 9;
    private static final int LIGHT = 10;
    private static final int MODEL = 11;
    private static final int PLACED_BY = 12;
    private static final int PIN_WORLD = 13;
    private static final int STATIC = 14;
    private static final int FIXED_BOUNDS = 15;
    private static final int VOLUME = 16;
    private static final int CONTROLLERS = 17;
    private static final int LOD = 18;
    private static final int SWITCH = 19;
    private static final int BILLBOARD = 20;
    private static final int PLAIN_PARTICLES = 21;
    private static final int MODEL_UP = 22;
    private static final int PLAYBACK = 23;
    private static final int ZONE = 24;
    private static final int CELL = 25;
    private static final int PORTAL = 26;
    private static final int LABEL = 32;
    private static final int PARTICLES = 33;

    private static final int PERSPECTIVE = 0;
    private static final int ORTHOGRAPHIC = 1;
    private static final int INTRINSICS = 2;

    private StoredComponents() {}

    static void write(Components own, RecordWriter out) {
        tagged(NAME, own.name(), out, out::text);
        tagged(TAGS, own.tags().isEmpty() ? null : own.tags(), out, tags -> tags.forEach(out.count(tags.size())::text));
        tagged(DATA, own.data(), out, out::text);
        if (!own.visible()) {
            out.u8(HIDDEN);
        }
        if (own.neverCulled()) {
            out.u8(NEVER_CULLED);
        }
        if (own.mesh() instanceof MeshRef.Stored stored) {
            out.u8(STORED_MESH).text(stored.id());
        } else if (own.mesh() instanceof MeshRef.BuiltIn builtIn) {
            write(builtIn.shape(), out.u8(SHAPE));
        }
        tagged(MATERIAL, own.material(), out, material -> write(material, out));
        tagged(CAMERA, own.camera(), out, camera -> write(camera, out));
        tagged(LIGHT, own.light(), out, light -> write(light, out));
        tagged(MODEL, own.model(), out, model -> out.text(model.asset()).text(model.hash()));
        tagged(PLACED_BY, own.origin(), out, origin -> out.text(origin.placer()));
        writeSpatial(own, out);
        tagged(CONTROLLERS, own.controllers().isEmpty() ? null : own.controllers(), out, controllers -> {
            out.count(controllers.size());
            controllers.forEach(controller -> StoredMotion.write(controller, out));
        });
        tagged(PARTICLES, own.particles(), out, particles -> StoredMotion.write(particles, out));
        tagged(ZONE, own.zone(), out, zone -> {
            write(zone.shape(), out);
            zone.tags().forEach(out.count(zone.tags().size())::text);
        });
        tagged(LABEL, own.label(), out, label -> Values.write(label.color(), out.text(label.text())));
        tagged(MODEL_UP, own.modelUp(), out, up -> out.text(up.name()));
        tagged(PLAYBACK, own.playback(), out, playback -> StoredMotion.write(playback, out));
        out.u8(END);
    }

    private static void writeSpatial(Components own, RecordWriter out) {
        if (own.pinWorld()) {
            out.u8(PIN_WORLD);
        }
        if (own.isStatic()) {
            out.u8(STATIC);
        }
        tagged(FIXED_BOUNDS, own.fixedBounds(), out, box -> Values.write(box, out));
        tagged(CELL, own.cell(), out, cell -> optional(cell.box(), out, box -> Values.write(box, out)));
        tagged(PORTAL, own.portal(), out, portal -> write(portal, out));
        tagged(VOLUME, own.volume(), out, kind -> out.text(kind.name()));
        tagged(
                LOD,
                own.lod(),
                out,
                lod -> lod.distances().forEach(out.count(lod.distances().size())::f64));
        tagged(SWITCH, own.switcher(), out, switcher -> optional(switcher.active(), out, out::text));
        tagged(
                BILLBOARD,
                own.billboard(),
                out,
                billboard -> optional(
                        billboard.forward(), out.text(billboard.mode().name()), axis -> Values.write(axis, out)));
    }

    /** {@code origins} finds what a model gives this node, from the id of the node that places the model. */
    static Components read(RecordReader in, @Nullable Contents contents, Function<String, Components.Origin> origins) {
        Components.Builder own = Components.NONE.toBuilder();
        for (int tag = in.u8(); tag != END; tag = in.u8()) {
            switch (tag) {
                case NAME -> own.name = in.text();
                case TAGS ->
                    own.tags = Stream.generate(in::text).limit(in.count()).toList();
                case DATA -> own.data = in.text();
                case HIDDEN -> own.visible = false;
                case NEVER_CULLED -> own.neverCulled = true;
                case STORED_MESH -> own.mesh = new MeshRef.Stored(in.text());
                case SHAPE -> own.mesh = new MeshRef.BuiltIn(shape(in));
                case MATERIAL -> own.material = material(in, contents);
                case CAMERA ->
                    own.camera = new Camera(lens(in), optional(in, in::f64), optional(in, in::f64), in.flag());
                case LIGHT -> own.light = light(in);
                case MODEL -> own.model = new Components.Placement(in.text(), in.text());
                case PLACED_BY -> own.origin = origins.apply(in.text());
                case PIN_WORLD -> own.pinWorld = true;
                case STATIC -> own.isStatic = true;
                case FIXED_BOUNDS -> own.fixedBounds = Values.box(in);
                case CELL -> own.cell = new Cell(optional(in, () -> Values.box(in)));
                case PORTAL -> own.portal = portal(in);
                case VOLUME -> own.volume = Volume.Kind.valueOf(in.text());
                case CONTROLLERS ->
                    own.controllers = Stream.generate(() -> StoredMotion.controller(in))
                            .limit(in.count())
                            .toList();
                case LOD ->
                    own.lod = new Lod(Stream.generate(in::f64).limit(in.count()).toList());
                case SWITCH -> own.switcher = new Switch(optional(in, in::text));
                case BILLBOARD ->
                    own.billboard =
                            new Billboard(Billboard.Mode.valueOf(in.text()), optional(in, () -> Values.vector(in)));
                case PLAIN_PARTICLES, PARTICLES -> own.particles = StoredMotion.particles(in, tag == PARTICLES);
                case ZONE ->
                    own.zone = new Zone(
                            shape(in),
                            Stream.generate(in::text).limit(in.count()).toList());
                case LABEL -> own.label = new Label(in.text(), Values.color(in));
                case MODEL_UP -> own.modelUp = UpAxis.valueOf(in.text());
                case PLAYBACK -> own.playback = StoredMotion.playback(in);
                default -> throw new IllegalStateException("Unknown component " + tag);
            }
        }
        return own.build();
    }

    private static <T> void tagged(int tag, @Nullable T value, RecordWriter out, Consumer<T> writer) {
        if (value != null) {
            out.u8(tag);
            writer.accept(value);
        }
    }

    private static void write(Portal portal, RecordWriter out) {
        optional(portal.first(), out, out::text);
        optional(portal.second(), out, out::text);
        out.count(portal.points().size());
        portal.points().forEach(point -> Values.write(point, out));
        out.flag(portal.open());
    }

    private static Portal portal(RecordReader in) {
        return new Portal(
                optional(in, in::text),
                optional(in, in::text),
                Stream.generate(() -> Values.vector(in)).limit(in.count()).toList(),
                in.flag());
    }

    private static void write(Shape shape, RecordWriter out) {
        out.text(shape.kind().name()).count(shape.dimensions().size());
        shape.dimensions()
                .forEach((name, values) -> values.forEach(out.text(name).count(values.size())::f64));
    }

    private static Shape shape(RecordReader in) {
        ShapeKind kind = ShapeKind.valueOf(in.text());
        Map<String, List<Double>> dimensions = new HashMap<>();
        for (int left = in.count(); left > 0; left--) {
            dimensions.put(in.text(), Stream.generate(in::f64).limit(in.count()).toList());
        }
        return new Shape(kind, dimensions);
    }

    private static void write(MaterialOverride material, RecordWriter out) {
        optional(material.color(), out, color -> Values.write(color, out));
        optional(material.metallic(), out, out::f64);
        optional(material.roughness(), out, out::f64);
        optional(material.emissive(), out, color -> Values.write(color, out));
        optional(material.opacity(), out, out::f64);
        optional(material.unlit(), out, out::flag);
        optional(material.doubleSided(), out, out::flag);
        optional(material.wireframe(), out, out::flag);
        optional(material.pointSize(), out, out::f64);
        optional(material.lineWidth(), out, out::f64);
        optional(material.texture(), out, texture -> out.text(texture.asset()).text(texture.hash()));
        optional(material.alphaMode(), out, mode -> out.text(mode.name()));
    }

    private static MaterialOverride material(RecordReader in, @Nullable Contents contents) {
        return new MaterialOverride(
                optional(in, () -> Values.color(in)),
                optional(in, in::f64),
                optional(in, in::f64),
                optional(in, () -> Values.color(in)),
                optional(in, in::f64),
                optional(in, in::flag),
                optional(in, in::flag),
                optional(in, in::flag),
                optional(in, in::f64),
                optional(in, in::f64),
                optional(in, () -> texture(in.text(), in.text(), contents)),
                optional(in, () -> Material.AlphaMode.valueOf(in.text())));
    }

    private static AssetImage texture(String asset, String hash, @Nullable Contents contents) {
        return new AssetImage(asset, hash, contents == null ? null : contents.image(hash));
    }

    private static void write(Camera camera, RecordWriter out) {
        if (camera.lens() instanceof Camera.Perspective lens) {
            out.u8(PERSPECTIVE).f64(lens.fovYDeg());
        } else if (camera.lens() instanceof Camera.Orthographic lens) {
            out.u8(ORTHOGRAPHIC).f64(lens.height());
        } else if (camera.lens() instanceof Camera.Intrinsics lens) {
            out.u8(INTRINSICS).f64(lens.fx()).f64(lens.fy()).f64(lens.cx()).f64(lens.cy());
            out.count(lens.width()).count(lens.height());
        }
        optional(camera.near(), out, out::f64);
        optional(camera.far(), out, out::f64);
        out.flag(camera.openCvAxes());
    }

    private static Camera.Lens lens(RecordReader in) {
        int kind = in.u8();
        return switch (kind) {
            case PERSPECTIVE -> new Camera.Perspective(in.f64());
            case ORTHOGRAPHIC -> new Camera.Orthographic(in.f64());
            case INTRINSICS -> new Camera.Intrinsics(in.f64(), in.f64(), in.f64(), in.f64(), in.count(), in.count());
            default -> throw new IllegalStateException("Unknown lens " + kind);
        };
    }

    private static void write(Light light, RecordWriter out) {
        Values.write(light.color(), out.text(light.type().name()));
        optional(light.range(), out.f64(light.intensity()), out::f64);
        out.f64(light.innerConeDeg())
                .f64(light.outerConeDeg())
                .text(light.scope().name());
    }

    private static Light light(RecordReader in) {
        return new Light(
                Light.Type.valueOf(in.text()),
                Values.color(in),
                in.f64(),
                optional(in, in::f64),
                in.f64(),
                in.f64(),
                Light.Scope.valueOf(in.text()));
    }
}
