# docs/operating.md has the lines that build and run this. Scenes are kept under /var/lib/diorama.

FROM debian:13-slim AS build
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl default-jdk-headless
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 ./mvnw -B -q -Dmaven.test.skip=true package

FROM debian:13-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl default-jre-headless libegl1 libgl1-mesa-dri \
        fontconfig libharfbuzz0b fonts-noto-core fonts-wqy-microhei fonts-symbola \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/diorama diorama
# For --gpus: NVIDIA's runtime brings the driver, but older ones leave out the file by which EGL finds it.
RUN echo '{"file_format_version":"1.0.0","ICD":{"library_path":"libEGL_nvidia.so.0"}}' \
    >/usr/share/glvnd/egl_vendor.d/10_nvidia.json
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=graphics,utility
COPY --from=build /source/target/diorama.jar /opt/diorama/target/diorama.jar
COPY scripts/unpack /opt/diorama/scripts/unpack
RUN /opt/diorama/scripts/unpack
USER 10001
WORKDIR /var/lib/diorama
VOLUME /var/lib/diorama
# Java reads file names in the locale's encoding.
ENV LANG=C.UTF-8
# A published port does not reach the container's loopback address, which is the service's default.
ENV SERVER_ADDRESS=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
    CMD ["sh", "-c", "curl -fsS --noproxy localhost localhost:${SERVER_PORT:-8080}/actuator/health/readiness || exit 1"]
# The rest of the container's memory is for Mesa, which keeps meshes and textures outside the heap.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "@/opt/diorama/target/unpacked/arguments"]
