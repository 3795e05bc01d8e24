package dev.diorama.store.page;

import dev.diorama.animation.Curve;
import dev.diorama.codec.PackedArrays;
import dev.diorama.codec.RecordReader;
import dev.diorama.codec.RecordWriter;
import dev.diorama.codec.StoredArrays;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshPage;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.guard.paging.Page;
import dev.diorama.material.image.Image;
import dev.diorama.store.format.StoredOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.boot.info.BuildProperties;
import org.springframework.stereotype.Component;

/**
 * The pages of uploaded files. What a file is read as, a model or an image, is stored as an outline: all of it but its large
 * meshes and images, which are pages. A later build may read the file better, so each build makes its own outline.
 */
@Component
public final class FilePages {
    private static final String IMAGE = "image";

    private static final int PAGED_MESH = 0;
    private static final int SMALL_MESH = 1;
    private static final int PAGED_IMAGE = 2;
    private static final int SMALL_IMAGE = 3;
    private static final int CURVE = 4;

    private final PageTable table;
    private final MeshPages meshes;
    private final String build;

    FilePages(PageTable table, MeshPages meshes, BuildProperties build) {
        this.table = table;
        this.meshes = meshes;
        this.build = build.getVersion() + " " + build.getTime();
    }

    static String pageOf(String hash) {
        return "file " + hash;
    }

    /**
     * What {@link #store} was given for this reading of the file; empty if it has no outline.
     *
     * @param imageFiles gives {@link Image#file} for the hash of an uploaded image
     */
    public Optional<Object> read(String hash, String reading, Function<String, byte[]> imageFiles) {
        return table.readDerived(
                pageOf(hash), facetOf(reading), in -> RecordTree.read(in, other -> readOther(other, imageFiles)));
    }

    /** Stores what a kept file was read as, and pages it out. Nothing is stored for content that has nothing large. */
    public void store(String hash, String reading, Object content, Function<String, byte[]> imageFiles) {
        PageBatch batch = new PageBatch(table, hash);
        List<Runnable> pageOuts = new ArrayList<>();
        RecordWriter outline = new RecordWriter();
        RecordTree.write(content, outline, (value, out) -> {
            if (value instanceof Mesh mesh && MeshPages.suit(mesh)) {
                MeshPage page = meshes.store(mesh, batch);
                StoredOutline.write(page.outline(), out.u8(PAGED_MESH));
                pageOuts.add(() -> mesh.pageOut(page));
            } else if (value instanceof Image image && image.outline().bytes() >= Page.SMALLEST) {
                if (content instanceof Image) {
                    // The uploaded file serves as its page.
                    batch.claim(image.hash());
                } else {
                    batch.add(image.hash(), IMAGE, page -> page.bytes(image.file()));
                }
                write(image.outline(), out.u8(PAGED_IMAGE));
                pageOuts.add(() -> image.pageOut(pageOf(image.outline(), imageFiles)));
            } else {
                writeWhole(value, out);
            }
        });
        if (!pageOuts.isEmpty()) {
            batch.flush();
            batch.add(pageOf(hash), facetOf(reading), outline.finish());
            batch.flush();
            pageOuts.forEach(Runnable::run);
        }
    }

    /** Waits for the disk, for pages that no commit will take along. */
    public void flush() {
        table.database.flush();
    }

    private String facetOf(String reading) {
        return "outline " + reading + " " + build;
    }

    private static void writeWhole(Object value, RecordWriter out) {
        if (value instanceof Mesh mesh) {
            StoredVertices.write(mesh, out.u8(SMALL_MESH));
        } else if (value instanceof Image image) {
            write(image.outline(), out.u8(SMALL_IMAGE));
            out.bytes(image.file());
        } else {
            Curve curve = (Curve) value;
            out.u8(CURVE).text(curve.path().name()).text(curve.interpolation().name());
            PackedArrays.write(curve.times(), out);
            PackedArrays.write(curve.values(), out);
        }
    }

    private static void write(Image.Outline image, RecordWriter out) {
        out.text(image.hash()).text(image.format()).flag(image.portable());
        out.count(image.width()).count(image.height()).count(image.bytes());
    }

    private Object readOther(RecordReader in, Function<String, byte[]> imageFiles) {
        int kind = in.u8();
        return switch (kind) {
            case PAGED_MESH -> new Mesh(meshes.page(StoredOutline.read(in)));
            case SMALL_MESH -> StoredVertices.read(in);
            case PAGED_IMAGE, SMALL_IMAGE -> {
                Image.Outline image =
                        new Image.Outline(in.text(), in.text(), in.flag(), in.count(), in.count(), in.count());
                yield kind == PAGED_IMAGE
                        ? new Image(image, pageOf(image, imageFiles))
                        : new Image(image, in.bytes(image.bytes()));
            }
            case CURVE ->
                new Curve(
                        Curve.Path.valueOf(in.text()),
                        Curve.Interpolation.valueOf(in.text()),
                        StoredArrays.doubles(in, true),
                        StoredArrays.doubles(in, true));
            default -> throw new IllegalStateException("Unknown kind of value " + kind);
        };
    }

    private Page<byte[]> pageOf(Image.Outline image, Function<String, byte[]> imageFiles) {
        return table.images.get(
                image.hash(),
                hash -> new Page<>(
                        hash,
                        HeapSizes.ofArray(image.bytes()),
                        () -> table.read(hash, IMAGE, in -> Memory.prepaid(() -> in.bytes(image.bytes())))
                                .orElseGet(() -> imageFiles.apply(anyFileOf(hash)))));
    }

    /** Files that differ only in their metadata are one image. A model's image has its bytes in the page. */
    private String anyFileOf(String image) {
        return table.database
                .query(sql -> sql.sql(
                                "select file_pages.hash from file_pages"
                                        + " join contents on contents.hash = file_pages.hash where page = ? and complete limit 1")
                        .param(image)
                        .query((row, index) -> row.getString(1))
                        .optional())
                .orElseThrow(() -> PageTable.damaged(image));
    }
}
