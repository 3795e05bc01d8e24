package dev.diorama.edit;

import static java.util.Objects.requireNonNull;

import dev.diorama.animation.Clip;
import dev.diorama.animation.Playback;
import dev.diorama.guard.Limits;
import dev.diorama.guard.Refusal;
import dev.diorama.model.Edition;
import dev.diorama.model.Model;
import dev.diorama.scene.SceneGraph;
import dev.diorama.scene.component.Components;
import dev.diorama.scene.component.Components.Placement;
import dev.diorama.scene.component.ModelTerms;
import dev.diorama.scene.tiles.Tileset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a model's nodes real nodes beneath the node that places it, and exchanges them when the model changes. */
final class ModelPlacer {
    private static final int MOST_NAMED = 20;

    private final SceneGraph graph;
    private final Limits limits;
    private final ModelLibrary library;

    private final PoseSolver solver;
    private final List<Upgrade> upgrades = new ArrayList<>();

    ModelPlacer(SceneGraph graph, Limits limits, ModelLibrary library, PoseSolver solver) {
        this.solver = solver;
        this.graph = graph;
        this.limits = limits;
        this.library = library;
    }

    @Nullable
    Upgrade upgrade() {
        return upgrades.isEmpty() ? null : Upgrade.together(upgrades);
    }

    /** Returns the ids of the nodes that this created. */
    List<String> apply(int placer, ModelChange change) {
        try {
            Placement current = graph.components(placer).model();
            if (change.removes()) {
                return current == null ? List.of() : remove(placer);
            }
            List<String> created = place(placer, current, change);
            play(
                    placer,
                    change,
                    !Objects.equals(current, graph.components(placer).model()));
            return created;
        } catch (Refusal refusal) {
            throw refusal.at("/model");
        }
    }

    private List<String> place(int placer, @Nullable Placement current, ModelChange change) {
        String asset = change.asset() != null ? change.asset() : current != null ? current.asset() : null;
        if (asset == null) {
            throw Refusal.invalid("A model needs an asset: {\"asset\": \"<id>\"}.");
        }
        boolean keepsPin = current != null
                && current.asset().equals(asset)
                && (change.hash() == null ? !change.newest() : change.hash().equals(current.hash()));
        ModelTerms before = graph.components(placer).terms();
        ModelTerms terms = change.terms().apply(before);
        if (keepsPin && terms.equals(before)) {
            return List.of();
        }
        Placement placement =
                keepsPin ? requireNonNull(current) : pin(asset, library.hashOfModel(asset, change.hash()));
        if (current == null) {
            ModelTerms.Numbering given = placement.hash().equals(change.hash()) ? change.numbering() : null;
            terms = terms.numbered(given != null ? given : ModelTerms.Numbering.fresh(Edition.NEWEST.number));
        } else if (!keepsPin) {
            terms = terms.numbered(new ModelTerms.Numbering(
                    Edition.NEWEST.number,
                    before.numbering().idsUsed(),
                    before.numbering().ids()));
        }
        Model model = model(placement, terms);
        check(terms, model);
        if (current == null) {
            return placeFirst(placer, placement, terms, model);
        }
        boolean isSameReading = placement.equals(current) && terms.edition() == before.edition();
        if (isSameReading && terms.up() == before.up()) {
            chooseVariant(placer, terms, model);
        } else {
            Upgrade made = new ModelUpgrade(graph, placer, limits, solver)
                    .run(model(current, before), placement, terms, model);
            if (!isSameReading) {
                upgrades.add(made);
            }
        }
        return List.of();
    }

    private Placement pin(String asset, String hash) {
        Tileset tileset = library.tileset(hash);
        return new Placement(asset, hash, tileset != null, tileset);
    }

    private Model model(Placement placement, ModelTerms terms) {
        return library.model(placement.hash(), Edition.of(terms.edition()));
    }

    private static void check(ModelTerms terms, Model model) {
        if (terms.variant() != null && !model.variants().contains(terms.variant())) {
            throw Refusal.invalid("The model has no variant " + Refusal.quote(terms.variant()) + ". It has "
                            + some(model.variants().stream().map(Refusal::quote).toList()) + ".")
                    .at("/variant");
        }
        DataPath key = terms.key() == null ? null : new DataPath(terms.key());
        if (key != null && model.nodes().stream().allMatch(node -> NodeMatcher.keyOf(node, key) == null)) {
            throw Refusal.invalid("No node of the model has " + Refusal.quote(requireNonNull(terms.key()))
                            + " in its data. Without a key, nodes are known by their names.")
                    .at("/key");
        }
    }

    private List<String> placeFirst(int placer, Placement placement, ModelTerms terms, Model model) {
        ModelBuilder builder = new ModelBuilder(graph, placer, limits, model);
        builder.pin(placement, terms);
        return model.nodes().stream()
                .map(node -> builder.create(node, builder.id(node, terms.numbering()), builder.inFile(node)))
                .toList();
    }

    private void chooseVariant(int placer, ModelTerms terms, Model model) {
        update(placer, components -> components.terms = terms);
        ModelOrigins origins = new ModelOrigins(model);
        graph.nodesPlacedBy(placer).forEach((index, node) -> {
            Components.Origin origin = origins.of(graph, placer, index);
            if (!origin.parts()
                    .equals(requireNonNull(graph.components(node).origin()).parts())) {
                update(node, components -> components.origin = origin);
            }
        });
    }

    private List<String> remove(int placer) {
        new PlacedNodes(graph, placer).remove(Set.of(), solver);
        update(placer, components -> {
            components.model = null;
            components.terms = ModelTerms.NONE;
            components.playback = null;
        });
        return List.of();
    }

    private void play(int placer, ModelChange change, boolean isNewModel) {
        Components own = graph.components(placer);
        Playback wanted =
                change.animation().apply(Optional.ofNullable(own.playback())).orElse(null);
        if (Objects.equals(wanted, own.playback()) && (wanted == null || !isNewModel)) {
            return;
        }
        Placement placement = requireNonNull(own.model());
        Playback found = wanted == null
                ? null
                : find(wanted, model(placement, own.terms()).animations());
        update(placer, components -> components.playback = found);
    }

    /** A name counts for more than an index, which only chooses between clips of the same name. */
    private static Playback find(Playback wanted, List<Clip> clips) {
        String name = wanted.name();
        Clip clip = clips.stream()
                .filter(each -> name == null ? each.index() == wanted.clip() : name.equals(each.name()))
                .min(Comparator.comparing(each -> each.index() != wanted.clip()))
                .orElseThrow(() -> Refusal.invalid("The model has no animation "
                                + (name == null ? String.valueOf(wanted.clip()) : Refusal.quote(name)) + ". It has "
                                + some(clips.stream()
                                        .map(each -> each.index()
                                                + (each.name() == null ? "" : " " + Refusal.quote(each.name())))
                                        .toList())
                                + ".")
                        .at("/animation"));
        return new Playback(clip.index(), clip.name(), wanted.repeat(), wanted.speed(), wanted.phase());
    }

    private static String some(List<String> names) {
        return names.isEmpty()
                ? "none"
                : names.stream()
                        .limit(MOST_NAMED)
                        .collect(Collectors.joining(", ", "", names.size() > MOST_NAMED ? " and more" : ""));
    }

    private void update(int placer, Consumer<Components.Builder> change) {
        Components.Builder components = graph.components(placer).toBuilder();
        change.accept(components);
        graph.writer().setComponents(placer, components.build());
    }
}
