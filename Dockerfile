# The tags name their distribution, because a tag without one moves to each new Ubuntu and its different tools.
ARG BUILD_IMAGE=docker.io/library/maven:3.9-eclipse-temurin-25-noble
ARG RUNTIME_IMAGE=docker.io/library/eclipse-temurin:25-jre-noble

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY pom.xml ./
COPY .mvn .mvn
COPY protocol protocol
COPY content content
COPY storage storage
COPY server server
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick -Dmaven.test.skip=true package
COPY LICENSE /opt/teem/
COPY deploy/image/teem /opt/teem/bin/
COPY deploy/image/jvm.options deploy/image/
# Native libraries are unpacked now, so that the server needs no folder that is both writable and executable.
RUN cp server/target/teem.jar /opt/teem/ \
    && cat server/jvm.options deploy/image/jvm.options >/opt/teem/jvm.options \
    && java -jar /opt/teem/teem.jar unpack-natives /opt/teem/native \
    && chmod -R a+rX /opt/teem \
    && chmod a+x /opt/teem/bin/teem

FROM ${RUNTIME_IMAGE}
LABEL org.opencontainers.image.title="Teem" \
      org.opencontainers.image.description="A headless, authoritative world server" \
      org.opencontainers.image.licenses="Apache-2.0"
# A new volume takes its owner from the folder that it is mounted on. The id has no account, so uutils' `install`
# would refuse it.
RUN mkdir /data /backups && chown 10001:10001 /data /backups
COPY --from=build /opt/teem /opt/teem
# The ahead-of-time cache holds loaded classes and method profiles, so that a new server is fast from its first tick. It
# fits only the JVM that made it, so it is made in this stage.
RUN /opt/teem/bin/teem train && chmod a+r /opt/teem/teem.aot
# glibc would otherwise keep up to eight pools of freed memory for each core of the host.
ENV MALLOC_ARENA_MAX=2 \
    LC_ALL=C.UTF-8 \
    PATH=/opt/teem/bin:${PATH} \
    TEEM_DATA=/data \
    TEEM_BIND=0.0.0.0 \
    TEEM_ADMIN_BIND=0.0.0.0 \
    TEEM_LOG_FORMAT=json \
    TEEM_TOKEN_HINT="docker exec CONTAINER teem token NAME"
USER 10001:10001
VOLUME /data
# The last port is for the other nodes of a cluster.
EXPOSE 7777 7778 7779 7780
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m CMD ["teem", "health"]
ENTRYPOINT ["teem"]
CMD ["serve"]
