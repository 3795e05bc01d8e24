package dev.diorama.scene.kernel;

import static dev.diorama.scene.kernel.NodeTable.NONE;
import static dev.diorama.scene.kernel.NodeTable.ROOT;
import static java.util.Objects.requireNonNull;

import dev.diorama.guard.Limits;
import dev.diorama.scene.component.Joint;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntLists;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The joints' values, and which joints follow which. A mimic joint's value is derived, as a world matrix is, and never logged. */
public final class JointTable {
    /** In place of a node: several joints have the name. */
    public static final int AMBIGUOUS = -2;

    /** A mimic joint's value in terms of the joint at the end of its chain. With no such joint, the leader is {@code NONE}. */
    public record Following(int leader, double multiplier, double offset) {
        public double at(double leading) {
            return Math.max(-Limits.LARGEST_NUMBER, Math.min(Limits.LARGEST_NUMBER, multiplier * leading + offset));
        }
    }

    private record NameBelow(int top, String name) {}

    private static final Following LEADERLESS = new Following(NONE, 0, 0);

    private final NodeTable nodes;
    private final ComponentIndex index;
    private final UndoJournal journal;
    private final WorldPass worldPass;
    private final Int2ObjectMap<Following> following = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<IntList> followers = new Int2ObjectOpenHashMap<>();

    /** For the writer alone: by the nodes that were asked about, the joints at or below each. */
    private final Int2ObjectMap<Object2IntMap<String>> names = new Int2ObjectOpenHashMap<>();

    private long namesKept;
    private long namedAt;
    private long linkedAt;

    public JointTable(NodeTable nodes, ComponentIndex index, UndoJournal journal, WorldPass worldPass) {
        this.nodes = nodes;
        this.index = index;
        this.journal = journal;
        this.worldPass = worldPass;
    }

    public void set(int node, double value) {
        nodes.makeRoomForJoints();
        journal.saveJoint(node);
        store(node, value);
    }

    /** Writes without a journal entry. */
    public void store(int node, double value) {
        nodes.makeRoomForJoints();
        boolean isLinked = linkedAt == index.jointEdits;
        if (!isLinked || !following.containsKey(node)) {
            assign(node, value);
        }
        IntList others = isLinked ? followers.get(node) : null;
        for (int i = 0; others != null && i < others.size(); i++) {
            assign(others.getInt(i), following.get(others.getInt(i)).at(value));
        }
    }

    /** Null unless the node has a mimic joint. Nothing may be stale. */
    public @Nullable Following following(int node) {
        return following.get(node);
    }

    /** Nothing may be stale. */
    public IntList followersOf(int node) {
        return followers.getOrDefault(node, IntLists.emptyList());
    }

    /** The joint with a name at or below a node, or {@code NONE} or {@link #AMBIGUOUS}. */
    public int find(int top, String name) {
        if (namedAt != index.jointEdits
                || namesKept > 4L * index.with(Joint.TYPE).size()) {
            names.clear();
            namesKept = 0;
            namedAt = index.jointEdits;
        }
        Object2IntMap<String> known = names.get(top);
        if (known == null) {
            known = new Object2IntOpenHashMap<>();
            for (int node : below(top)) {
                known.mergeInt(nameOf(node), node, (one, other) -> AMBIGUOUS);
            }
            names.put(top, known);
            namesKept += 1 + known.size();
        }
        return known.getOrDefault(name, NONE);
    }

    /** The joints at or below a node, in the order of their creation. */
    public int[] below(int top) {
        IntArrayList found = new IntArrayList(top == ROOT ? index.with(Joint.TYPE) : IntLists.emptyList());
        for (int node = top; top != ROOT && node != NONE; node = nodes.next(node, top)) {
            if (nodes.components[node].has(Joint.TYPE)) {
                found.add(node);
            }
        }
        found.unstableSort((a, b) -> Long.compare(nodes.ordinals[a], nodes.ordinals[b]));
        return found.toIntArray();
    }

    /** Finds each mimic joint's leader anew, if joints have changed. */
    public void settle() {
        if (linkedAt != index.jointEdits) {
            link();
            linkedAt = index.jointEdits;
            deriveAll();
        }
    }

    /** For when values were put back without their followers. */
    public void deriveAll() {
        if (linkedAt == index.jointEdits) {
            Int2ObjectMaps.fastForEach(following, entry -> {
                Following rule = entry.getValue();
                assign(entry.getIntKey(), rule.at(rule.leader() == NONE ? 0 : nodes.jointValues[rule.leader()]));
            });
        }
    }

    private void assign(int node, double value) {
        if (nodes.jointValues[node] != value) {
            nodes.jointValues[node] = value;
            worldPass.markMoved(node);
        }
    }

    private void link() {
        following.clear();
        followers.clear();
        IntSet mimics = index.with(Joint.TYPE, Joint.MIMICS);
        if (mimics.isEmpty()) {
            return;
        }
        Object2IntMap<NameBelow> firstBelow = leadersByAncestor(mimics);
        IntArrayList chain = new IntArrayList();
        for (int mimic : mimics.toIntArray()) {
            int at = mimic;
            // Each is marked before its leader is asked for, so a ring ends where it began.
            for (; at != NONE && mimics.contains(at) && !following.containsKey(at); at = leaderOf(at, firstBelow)) {
                following.put(at, LEADERLESS);
                chain.add(at);
            }
            Following rule = at == NONE ? LEADERLESS : following.getOrDefault(at, new Following(at, 1, 0));
            while (!chain.isEmpty()) {
                rule = follow(chain.popInt(), rule);
            }
        }
    }

    private Following follow(int node, Following leader) {
        if (leader.leader() == NONE) {
            return leader;
        }
        Joint.Mimic mimic = mimicOf(node);
        Following rule = new Following(
                leader.leader(),
                new Following(NONE, mimic.multiplier(), 0).at(leader.multiplier()),
                new Following(NONE, mimic.multiplier(), mimic.offset()).at(leader.offset()));
        following.put(node, rule);
        followers.computeIfAbsent(leader.leader(), none -> new IntArrayList(1)).add(node);
        return rule;
    }

    /** For each name that is mimicked and each node, the oldest joint of that name at or below the node. */
    private Object2IntMap<NameBelow> leadersByAncestor(IntSet mimics) {
        Set<String> wanted =
                mimics.intStream().mapToObj(node -> mimicOf(node).joint()).collect(Collectors.toSet());
        Object2IntMap<NameBelow> firstBelow = new Object2IntOpenHashMap<>();
        for (int joint : below(ROOT)) {
            String name = nameOf(joint);
            for (int at = joint;
                    wanted.contains(name) && at != NONE && !firstBelow.containsKey(new NameBelow(at, name));
                    at = nodes.parent(at)) {
                firstBelow.put(new NameBelow(at, name), joint);
            }
        }
        return firstBelow;
    }

    private int leaderOf(int node, Object2IntMap<NameBelow> firstBelow) {
        int leader = NONE;
        for (int at = node; at != NONE && leader == NONE; at = nodes.parent(at)) {
            leader = firstBelow.getOrDefault(new NameBelow(at, mimicOf(node).joint()), NONE);
        }
        return leader;
    }

    private Joint.Mimic mimicOf(int node) {
        return requireNonNull(
                requireNonNull(nodes.components[node].get(Joint.TYPE)).mimic());
    }

    private String nameOf(int node) {
        return requireNonNull(nodes.components[node].get(Joint.TYPE)).nameOr(requireNonNull(nodes.ids[node]));
    }
}
