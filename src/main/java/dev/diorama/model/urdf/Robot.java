package dev.diorama.model.urdf;

import dev.diorama.guard.Refusal;
import dev.diorama.model.Loading;
import dev.diorama.model.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A URDF whose links are known to form one tree.
 *
 * @param links depth first, siblings in the order of their joints in the file
 */
record Robot(Tag root, List<Member> links, Map<String, Tag> joints) {
    static final String ROOT = "robot";

    /** A link, and the joint that it hangs by. The root has neither a joint nor a parent. */
    record Member(
            String name,
            Tag link,
            @Nullable Tag joint,
            @Nullable String parent,
            int depth) {}

    static Robot parse(byte[] file, Loading loading) {
        Tag root = Tag.parse(file);
        Xacro.refuseIn(root);
        Map<String, Tag> links = byName(root.all("link"));
        if (links.isEmpty()) {
            throw Refusal.invalid("The URDF has no links."
                    + (root.first("group") != null || root.first("disable_collisions") != null
                            ? " It seems to be an SRDF; upload the URDF that goes with it."
                            : ""));
        }
        loading.limits().checkNodes(links.size());
        Map<String, Tag> joints = byName(root.all("joint"));
        Map<String, Tag> jointAbove = new HashMap<>();
        Map<String, List<String>> children = new HashMap<>();
        for (Tag joint : joints.values()) {
            String child = end(joint, "child", links);
            Tag other = jointAbove.put(child, joint);
            if (other != null) {
                throw joint.fault("has the child " + Refusal.quote(child) + ", as " + Refusal.quote(other.text("name"))
                        + " has. A link has one parent; leave out the joint that closes the loop");
            }
            children.computeIfAbsent(end(joint, "parent", links), first -> new ArrayList<>())
                    .add(child);
        }
        List<String> tops = links.keySet().stream()
                .filter(link -> !jointAbove.containsKey(link))
                .toList();
        if (tops.size() > 1) {
            throw Refusal.invalid("The URDF has " + tops.size() + " root links, and may have one: no joint has "
                    + Text.some(tops) + " as its child. Connect them with fixed joints.");
        }
        List<Member> members = new ArrayList<>();
        Deque<Member> pending = new ArrayDeque<>();
        tops.forEach(top -> pending.push(new Member(top, Objects.requireNonNull(links.get(top)), null, null, 1)));
        while (!pending.isEmpty()) {
            Member member = pending.pop();
            loading.limits().checkHierarchyDepth(member.depth());
            members.add(member);
            List<String> below = children.getOrDefault(member.name(), List.of());
            for (int i = below.size() - 1; i >= 0; i--) {
                String child = below.get(i);
                pending.push(new Member(
                        child,
                        Objects.requireNonNull(links.get(child)),
                        jointAbove.get(child),
                        member.name(),
                        member.depth() + 1));
            }
        }
        if (members.size() < links.size()) {
            members.forEach(member -> links.remove(member.name()));
            throw cycleAbove(links.keySet().iterator().next(), jointAbove);
        }
        return new Robot(root, members, joints);
    }

    private static Map<String, Tag> byName(List<Tag> tags) {
        Map<String, Tag> named = new LinkedHashMap<>();
        for (Tag tag : tags) {
            Tag other = named.put(tag.text("name"), tag);
            if (other != null) {
                throw tag.fault("has the name of the one in line " + other.line());
            }
        }
        return named;
    }

    private static String end(Tag joint, String which, Map<String, Tag> links) {
        String link = joint.required(which).text("link");
        if (!links.containsKey(link)) {
            throw joint.fault("has the " + which + " " + Refusal.quote(link) + ", but there is no such link");
        }
        return link;
    }

    /** A link that the root does not reach is on a cycle or below one. */
    private static Refusal cycleAbove(String start, Map<String, Tag> jointAbove) {
        Set<String> path = new LinkedHashSet<>();
        String link = start;
        while (path.add(link)) {
            link = Objects.requireNonNull(jointAbove.get(link))
                    .required("parent")
                    .text("link");
        }
        List<String> links = List.copyOf(path);
        return Refusal.invalid("The URDF's joints form a cycle through "
                + Text.some(links.subList(links.indexOf(link), links.size())) + ". Its links must form a tree.");
    }
}
