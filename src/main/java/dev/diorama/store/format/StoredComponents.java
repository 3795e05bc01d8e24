package dev.diorama.store.format;

import static dev.diorama.codec.Values.optional;
import static java.util.Objects.requireNonNull;

import dev.diorama.codec.Codecs;
import dev.diorama.codec.Contents;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.Values;
import dev.diorama.geometry.math.UpAxis;
import dev.diorama.material.ColorBy;
import dev.diorama.material.Material;
import dev.diorama.material.MaterialOverride;
import dev.diorama.material.MaterialOverride.AssetImage;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.MeshRef;
import dev.diorama.scene.component.ModelTerms;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stored form of a node's components: those that it has, each behind a tag that keeps its meaning for good. */
final class StoredComponents {
    // The tags of the plain fields. Each codec has its own.
    private static final int END = 0;
    private static final int HIDDEN = 4;
    private static final int STORED_MESH = 6;
    private static final int SHAPE = 7;
    private static final int MATERIAL = 8;
    private static final int MODEL = 11;
    /** Format 1: the node's index in the file is the end of its id. */
    private static final int PLACED_BY = 12;

    /** Format 1: the only one of a model's terms. */
    private static final int MODEL_UP = 22;

    private static final int PLAYBACK = 23;
    private static final int MODEL_TERMS = 40;
    private static final int ORIGIN = 41;
    private static final int TILED_MODEL = 73;

    /** It follows the rest of its material. */
    private static final int COLOR_BY = 74;

    private StoredComponents() {}

    static void write(Components own, RecordWriter out) {
        if (!own.visible()) {
            out.u8(HIDDEN);
        }
        if (own.mesh() instanceof MeshRef.Stored stored) {
            out.u8(STORED_MESH).text(stored.id());
        } else if (own.mesh() instanceof MeshRef.BuiltIn builtIn) {
            Values.write(builtIn.shape(), out.u8(SHAPE));
        }
        tagged(MATERIAL, own.material(), out, material -> write(material, out));
        tagged(COLOR_BY, own.material() == null ? null : own.material().colorBy(), out, by -> out.text(by.name()));
        tagged(
                own.model() != null && own.model().isTiled() ? TILED_MODEL : MODEL,
                own.model(),
                out,
                model -> out.text(model.asset()).text(model.hash()));
        tagged(ORIGIN, own.origin(), out, origin -> out.text(origin.placer()).count(origin.index()));
        tagged(MODEL_TERMS, own.terms().equals(ModelTerms.NONE) ? null : own.terms(), out, terms -> write(terms, out));
        tagged(PLAYBACK, own.playback(), out, playback -> Values.write(playback, out));
        Codecs.write(own, out);
        out.u8(END);
    }

    /** {@code steps} finds what a model gives the node {@code id}. */
    static Components read(RecordReader in, @Nullable Contents contents, String id, Steps steps) {
        Components.Builder own = Components.NONE.toBuilder();
        for (int tag = in.u8(); tag != END; tag = in.u8()) {
            switch (tag) {
                case HIDDEN -> own.visible = false;
                case STORED_MESH -> own.mesh = new MeshRef.Stored(in.text());
                case SHAPE -> own.mesh = new MeshRef.BuiltIn(Values.shape(in));
                case MATERIAL -> own.material = material(in, contents);
                case MODEL -> own.model = new Components.Placement(in.text(), in.text());
                case TILED_MODEL -> own.model = tiledModel(in.text(), in.text(), contents);
                case COLOR_BY -> own.material = requireNonNull(own.material).withColorBy(ColorBy.valueOf(in.text()));
                case PLACED_BY ->
                    own.origin = steps.origin(in.text(), Integer.parseInt(id.substring(id.lastIndexOf(':') + 1)));
                case ORIGIN -> own.origin = steps.origin(in.text(), in.count());
                case MODEL_UP -> own.terms = ModelTerms.NONE.chosen(UpAxis.valueOf(in.text()), null, null);
                case MODEL_TERMS -> own.terms = terms(in);
                case PLAYBACK -> own.playback = Values.playback(in);
                default -> Codecs.read(tag, in, own);
            }
        }
        Components read = own.build();
        AssetImage shown = read.frustumImage();
        return shown == null ? read : read.withFrustumImage(texture(shown.asset(), shown.hash(), contents));
    }

    private static <T> void tagged(int tag, @Nullable T value, RecordWriter out, Consumer<T> writer) {
        if (value != null) {
            out.u8(tag);
            writer.accept(value);
        }
    }

    private static void write(ModelTerms terms, RecordWriter out) {
        optional(terms.up(), out, up -> out.text(up.name()));
        optional(terms.key(), out, out::text);
        optional(terms.variant(), out, out::text);
        out.count(terms.edition())
                .count(terms.numbering().idsUsed())
                .count(terms.numbering().ids().size());
        terms.numbering().ids().forEach((index, number) -> out.count(index).count(number));
    }

    private static ModelTerms terms(RecordReader in) {
        return new ModelTerms(
                optional(in, () -> UpAxis.valueOf(in.text())),
                optional(in, in::text),
                optional(in, in::text),
                new ModelTerms.Numbering(in.count(), in.count(), ids(in)));
    }

    private static Map<Integer, Integer> ids(RecordReader in) {
        Map<Integer, Integer> ids = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            ids.put(in.count(), in.count());
        }
        return ids;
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
                optional(in, () -> Material.AlphaMode.valueOf(in.text())),
                null);
    }

    private static Components.Placement tiledModel(String asset, String hash, @Nullable Contents contents) {
        return new Components.Placement(asset, hash, true, contents == null ? null : contents.tileset(hash));
    }

    private static AssetImage texture(String asset, String hash, @Nullable Contents contents) {
        return new AssetImage(asset, hash, contents == null ? null : contents.image(hash));
    }
}
