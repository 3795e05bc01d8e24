package dev.diorama.store.page;

import static java.util.Objects.requireNonNullElse;

import dev.diorama.codec.RecordReader;
import dev.diorama.codec.StoredArrays;
import dev.diorama.geometry.array.ContentHash;
import dev.diorama.geometry.bvh.Bvh;
import dev.diorama.geometry.mesh.Mesh;
import dev.diorama.geometry.mesh.MeshLevels;
import dev.diorama.geometry.mesh.MeshOutline;
import dev.diorama.geometry.mesh.MeshPage;
import dev.diorama.geometry.mesh.MeshSource;
import dev.diorama.geometry.mesh.WrittenArrays;
import dev.diorama.guard.Cached;
import dev.diorama.guard.HeapSizes;
import dev.diorama.guard.Memory;
import dev.diorama.guard.Refusal;
import dev.diorama.guard.RetainedSize;
import dev.diorama.guard.paging.Page;
import dev.diorama.store.format.StoredOutline;
import jakarta.annotation.PreDestroy;
import java.nio.IntBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Stores meshes as pages, and makes the meshes that load from them. A mesh's tree and levels are facets of its page. */
@Component
public final class MeshPages {
    private static final Logger LOG = LoggerFactory.getLogger(MeshPages.class);

    private static final String ARRAYS = "arrays";
    private static final String TREE = "tree";
    private static final String LEVELS = "levels";

    /** A tree over fewer items is built about as soon as it is fetched. */
    private static final int FEWEST_ITEMS_OF_KEPT_TREE = 1024;

    private static final Duration SPARED_FOR_A_WRITE = Duration.ofMinutes(2);
    private static final Duration SPARED_FOR_A_DOCUMENT = Duration.ofHours(1);
    private static final long BYTES_OF_WRITTEN_ARRAYS = 64;

    private final PageTable table;
    private final ExecutorService treeKeeper = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "tree-keeper");
        thread.setDaemon(true);
        return thread;
    });

    MeshPages(PageTable table) {
        this.table = table;
    }

    @PreDestroy
    void stop() {
        treeKeeper.shutdownNow();
    }

    /** Whether a mesh is in memory, and large enough for a page. */
    public static boolean suit(Mesh mesh) {
        return !mesh.isPaged() && mesh.arrayBytes() >= Page.SMALLEST;
    }

    /** For meshes that a write or a snapshot is about to name. */
    public PageBatch batch() {
        return new PageBatch(table, SPARED_FOR_A_WRITE);
    }

    /** For the meshes of a document, whose write comes only once all of it has been read. */
    public PageBatch batchForDocument() {
        return new PageBatch(table, SPARED_FOR_A_DOCUMENT);
    }

    /** Returns an equal source that is paged. It cannot be loaded before the batch is flushed. */
    public MeshSource store(MeshSource source, PageBatch batch) {
        MeshOutline mesh = store(source.mesh(), batch).outline();
        WrittenArrays written = source.beyondMesh();
        String name = new ContentHash()
                .add(new int[] {written.hasIndices() ? 1 : 0, written.hasNormals() ? 1 : 0, written.colorWidth()})
                .add(requireNonNullElse(written.ownIndices(), new int[] {-1}))
                .add(written.ownNormals())
                .finish();
        batch.add(mesh.hash(), name, out -> StoredVertices.write(written, out));
        long bytes = BYTES_OF_WRITTEN_ARRAYS + HeapSizes.of(written.ownIndices()) + HeapSizes.of(written.ownNormals());
        return source(new MeshSource.Outline(mesh, source.mode(), source.flat(), source.activeCount(), name, bytes));
    }

    MeshPage store(Mesh mesh, PageBatch batch) {
        batch.add(mesh.hash(), ARRAYS, out -> StoredVertices.write(mesh, out));
        return page(mesh.outline());
    }

    public MeshSource source(MeshSource.Outline outline) {
        String page = outline.mesh().hash();
        return new MeshSource(
                outline,
                page(outline.mesh()),
                new Page<>(
                        outline.written(),
                        outline.writtenBytes(),
                        () -> table.require(page, outline.written(), MeshPages::writtenArrays)));
    }

    MeshPage page(MeshOutline outline) {
        return table.meshes.get(outline.hash(), hash -> new MeshPage(outline, () -> arrays(hash), new Facets(outline)));
    }

    /** The page has reserved the arrays already. */
    private Mesh arrays(String page) {
        return Memory.prepaid(() -> table.require(page, ARRAYS, StoredVertices::read));
    }

    private static WrittenArrays writtenArrays(RecordReader in) {
        return Memory.prepaid(() -> StoredVertices.readWritten(in));
    }

    private final class Facets implements MeshPage.Derived {
        private final MeshOutline mesh;

        Facets(MeshOutline mesh) {
            this.mesh = mesh;
        }

        @Override
        public Bvh.@Nullable Layout tree() {
            return mesh.primitiveCount() < FEWEST_ITEMS_OF_KEPT_TREE
                    ? null
                    : table.readDerived(
                                    mesh.hash(),
                                    TREE,
                                    in -> new Bvh.Layout(StoredArrays.ints(in), StoredArrays.ints(in)))
                            .orElse(null);
        }

        @Override
        public void keepTree(Bvh.Layout layout) {
            if (mesh.primitiveCount() >= FEWEST_ITEMS_OF_KEPT_TREE && !treeKeeper.isShutdown()) {
                // If memory is short before its turn comes, the tree is not kept.
                Cached<Bvh.Layout> waiting = new Cached<>();
                waiting.set(layout, RetainedSize.of(layout));
                treeKeeper.execute(() -> {
                    Memory.inScratch(() -> Optional.ofNullable(waiting.hold()).ifPresent(this::storeTree));
                    waiting.clear();
                });
            }
        }

        private void storeTree(Bvh.Layout layout) {
            try {
                if (!table.database.isShortOfRoom()) {
                    PageBatch batch = new PageBatch(table, Duration.ZERO);
                    batch.add(mesh.hash(), TREE, out -> {
                        StoredArrays.write(IntBuffer.wrap(layout.links()), out);
                        StoredArrays.write(IntBuffer.wrap(layout.items()), out);
                    });
                    batch.flush();
                }
            } catch (Refusal refusal) {
                LOG.debug("A mesh's tree is not kept, and will be built again: {}", refusal.detail());
            }
        }

        @Override
        public List<MeshLevels.Level> levels(Supplier<List<MeshLevels.Level>> maker) {
            return table.readDerived(
                            mesh.hash(),
                            LEVELS,
                            in -> Stream.generate(() -> new MeshLevels.Level(
                                            new Mesh(levelPage(StoredOutline.read(in), maker)), in.f64()))
                                    .limit(in.count())
                                    .toList())
                    .orElseGet(() -> storeLevels(maker));
        }

        /** The list goes last, so that all it names is there. */
        private List<MeshLevels.Level> storeLevels(Supplier<List<MeshLevels.Level>> maker) {
            List<MeshLevels.Level> levels = maker.get();
            PageBatch batch = new PageBatch(table, Duration.ZERO);
            for (MeshLevels.Level level : levels) {
                batch.add(mesh.hash(), facetOf(level.mesh().outline()), out -> StoredVertices.write(level.mesh(), out));
            }
            batch.add(mesh.hash(), LEVELS, out -> {
                out.count(levels.size());
                for (MeshLevels.Level level : levels) {
                    StoredOutline.write(level.mesh().outline(), out);
                    out.f64(level.error());
                }
            });
            batch.flush();
            levels.forEach(level -> level.mesh().pageOut(levelPage(level.mesh().outline(), maker)));
            return levels;
        }

        /** The level is made again if its page has been erased and stored anew since, or is damaged. */
        private MeshPage levelPage(MeshOutline level, Supplier<List<MeshLevels.Level>> maker) {
            return new MeshPage(
                    level,
                    () -> Memory.prepaid(() -> table.readDerived(mesh.hash(), facetOf(level), StoredVertices::read))
                            .orElseGet(() -> storeLevels(maker).stream()
                                    .map(MeshLevels.Level::mesh)
                                    .filter(made -> facetOf(made.outline()).equals(facetOf(level)))
                                    .findFirst()
                                    .orElseThrow(() -> PageTable.damaged(mesh.hash()))),
                    null);
        }

        /** With its counts, since another release may simplify differently. */
        private static String facetOf(MeshOutline level) {
            return "level " + level.vertexCount() + " " + level.primitiveCount();
        }
    }
}
