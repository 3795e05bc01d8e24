package dev.diorama.service.access;

import dev.diorama.guard.Refusal;
import dev.diorama.scene.SceneGraph;
import dev.diorama.service.request.SceneReader;
import dev.diorama.store.token.NamedToken;
import java.lang.ref.WeakReference;
import java.time.Instant;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one request or stream may reach. It is bound to the thread that serves it, and scenes and assets ask it, so a route
 * needs no check of its own. Whether it may write at all is the web layer's business.
 */
public final class Permit {
    /** For the service's own work, and for callers without a named token. */
    public static final Permit ALL = new Permit(null);

    private static final ThreadLocal<Permit> OF_THREAD = ThreadLocal.withInitial(() -> ALL);

    private record Grant(NamedToken token, NamedTokens issuer) {}

    /** See {@link #bind}. */
    public interface Binding extends AutoCloseable {
        @Override
        void close();
    }

    private final @Nullable Grant grant;
    private volatile WeakReference<@Nullable SceneGraph> confirmed = new WeakReference<>(null);

    private Permit(@Nullable Grant grant) {
        this.grant = grant;
    }

    static Permit of(NamedToken token, NamedTokens issuer) {
        return new Permit(new Grant(token, issuer));
    }

    public static Permit current() {
        return OF_THREAD.get();
    }

    /** Makes this the thread's {@link #current} permit until the result is closed. */
    public Binding bind() {
        Permit before = current();
        OF_THREAD.set(this);
        return () -> OF_THREAD.set(before);
    }

    public @Nullable NamedToken token() {
        return grant == null ? null : grant.token;
    }

    public @Nullable String author() {
        return grant == null ? null : grant.token.name();
    }

    /** Whether it is for chosen scenes. */
    public boolean isScoped() {
        return scopedToken() != null;
    }

    /** The token's id, if it is for chosen scenes. */
    public @Nullable String scopedToken() {
        return grant == null || grant.token.scenes() == null ? null : grant.token.id();
    }

    /** As of the request's start. */
    public boolean opens(String scene) {
        return grant == null || grant.token.opens(scene);
    }

    public boolean seesHistory() {
        return grant == null || grant.token.seesHistory();
    }

    /** Whether a revision was made while the token could have watched. */
    public boolean couldHaveSeen(Instant committedAt) {
        return grant == null || seesHistory() || !committedAt.isBefore(grant.token.createdAt());
    }

    public NavigableSet<String> among(NavigableSet<String> scenes) {
        return isScoped() ? scenes.stream().filter(this::opens).collect(Collectors.toCollection(TreeSet::new)) : scenes;
    }

    public void requireScene(String scene) {
        if (!opens(scene)) {
            throw notOpened(scene);
        }
    }

    public void requireHistory() {
        if (!seesHistory()) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "This token sees the present only. History, documents and exports need one that was made with \"full\": true.");
        }
    }

    /** Asks the store, since the token may have been revoked, or the scene deleted, while the request was under way. */
    public void confirm(String scene) {
        requireScene(scene);
        if (grant != null && !grant.issuer.opens(grant.token, scene)) {
            throw notOpened(scene);
        }
    }

    /** A new scene of an old name has a new graph, so a stream need ask the store only once for each graph. */
    public void confirm(String scene, SceneGraph graph) {
        if (grant != null && (!confirmed.refersTo(graph) || grant.issuer.hasExpired(grant.token))) {
            confirm(scene);
            confirmed = new WeakReference<>(graph);
        }
    }

    /** A reader that is shown only the graphs of scenes that this opens. */
    public <T> SceneReader<T> guard(String scene, SceneReader<T> reader) {
        requireScene(scene);
        return grant == null
                ? reader
                : (graph, time) -> {
                    confirm(scene, graph);
                    return reader.read(graph, time);
                };
    }

    /** Runs {@code close}, which must not wait, once this no longer opens the scene. Returns what calls that off. */
    public Runnable whenEnded(String scene, Runnable close) {
        return grant == null ? () -> {} : grant.issuer.streams.add(grant.token, scene, close);
    }

    /** The same whether or not there is such a scene. */
    private static Refusal notOpened(String scene) {
        return Refusal.missing("There is no scene " + Refusal.quote(scene) + " for this token.");
    }
}
