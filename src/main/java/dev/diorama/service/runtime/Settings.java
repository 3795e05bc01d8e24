package dev.diorama.service.runtime;

import dev.diorama.guard.Limits;
import dev.diorama.physics.capture.PhysicsLimits;
import dev.diorama.query.QueryLimits;
import dev.diorama.render.RenderOptions;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/** The {@code diorama.*} settings, as {@code docs/operating.md} describes them. */
@ConfigurationProperties("diorama")
public record Settings(
        @DefaultValue("true") boolean showcase,
        @DefaultValue("10m") Duration idleTime,
        @DefaultValue Render render,
        @DefaultValue Ceilings limits) {

    /** {@code diorama.render.*}. */
    public record Render(
            @DefaultValue("auto") String device,
            @DefaultValue("512MB") DataSize cacheSize,
            @DefaultValue("32") int queue,
            @Nullable Integer contexts,
            @DefaultValue("30s") Duration timeLimit,
            @DefaultValue("64MB") DataSize thumbnailCacheSize) {
        RenderOptions toOptions() {
            return new RenderOptions(
                    device,
                    cacheSize.toBytes(),
                    queue,
                    Objects.requireNonNullElseGet(contexts, RenderOptions::usualContexts),
                    timeLimit);
        }
    }

    /** {@code diorama.limits.*}. */
    public record Ceilings(
            @DefaultValue("64MB") DataSize jsonSize,
            @DefaultValue("64") int jsonDepth,
            @DefaultValue("512MB") DataSize uploadSize,
            @DefaultValue("64GB") DataSize streamedSize,
            @DefaultValue("2GB") DataSize decodedSize,
            @DefaultValue("5000000") int nodes,
            @DefaultValue("10000") int hierarchyDepth,
            @DefaultValue("8192") int imageSide,
            @DefaultValue("256") int viewers,
            @DefaultValue("256") int listeners,
            @DefaultValue("1000000") int rays,
            @DefaultValue("1000000") int results,
            @DefaultValue("30s") Duration queryTime,
            @DefaultValue("10000") int rigidBodies,
            @DefaultValue("8") int uploads,
            @Nullable Integer requests,
            @DefaultValue("30s") Duration waitTime,
            @DefaultValue("5m") Duration silence) {

        /** One for each MiB of the heap, since the server has buffers for each. */
        int requestsOrDefault() {
            return requests != null
                    ? requests
                    : (int) Math.max(128, Math.min(1024, Runtime.getRuntime().maxMemory() >> 20));
        }

        public QueryLimits toQueryLimits() {
            return new QueryLimits(rays, results, queryTime);
        }

        public PhysicsLimits toPhysicsLimits() {
            return new PhysicsLimits(rigidBodies, toQueryLimits(), toLimits());
        }

        Limits toLimits() {
            return new Limits(
                    jsonSize.toBytes(),
                    jsonDepth,
                    uploadSize.toBytes(),
                    decodedSize.toBytes(),
                    nodes,
                    hierarchyDepth,
                    imageSide);
        }
    }
}
