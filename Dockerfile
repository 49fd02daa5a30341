# A player for hosted games. docs/hosting.md has the steps:
#   docker build --platform linux/amd64 --build-arg POLICY=mine.json --tag crewpilot .

# The user's settings and map are set apart from the source, so that changing them compiles nothing again.
FROM debian:12-slim AS inputs
COPY . /source
# A policy's name, a JSON file of settings, or a policy's .cpp file. Files must be inside the checkout.
ARG POLICY=default
# Only Among Them needs a map. Without MAP it is map.pack, if scripts/get-map has left one.
ARG MAP
RUN set -e; mkdir /player; cd /source; \
    need() { [ -f "./$1" ] || { echo "there is no file $1; give a path from the top of the checkout" >&2; exit 2; }; }; \
    case $POLICY in \
      *.cpp) need "$POLICY"; name=$(basename "./$POLICY" .cpp); \
             mv "./$POLICY" /player/policy.cpp; mv /player/policy.cpp "bot/among_them/policies/$name.cpp" ;; \
      *.py) echo "this image has no Python; build examples/league/Dockerfile instead" >&2; exit 2 ;; \
      *[./]*) need "$POLICY"; mv "./$POLICY" /player/policy.json ;; \
      *) name=${POLICY:-default} ;; \
    esac; \
    [ -f /player/policy.json ] || printf '{"policy": "%s"}\n' "$name" >/player/policy.json; \
    if [ -n "$MAP" ] || [ -f map.pack ]; then need "${MAP:=map.pack}"; mv "./$MAP" /player/map.pack; fi

FROM debian:12-slim AS build
COPY --from=inputs /source /source
RUN /source/scripts/package --no-viewer
# Debian's OpenCV links to GLX, which depends on Mesa and LLVM: 200 MB that are loaded only to draw on a display.
# An empty package takes their place.
RUN mkdir -p /no-mesa/DEBIAN \
 && printf '%s\n' 'Package: no-mesa' 'Version: 1' 'Architecture: all' 'Provides: libglx-mesa0' \
      'Maintainer: The crewpilot authors' 'Description: stands in for Mesa where there is no display' \
      >/no-mesa/DEBIAN/control \
 && dpkg-deb --build /no-mesa /source/build/no-mesa.deb

FROM debian:12-slim
RUN --mount=from=build,source=/source/build,target=/packages \
    apt-get update \
 && apt-get install --yes --no-install-recommends /packages/no-mesa.deb /packages/crewpilot_*.deb \
 && rm -rf /var/lib/apt/lists/*
# The policy and the map are found through these, whichever command the host runs, as whichever user.
ENV CREWPILOT_POLICY=/etc/crewpilot/policy.json XDG_CACHE_HOME=/var/cache
# A wrong policy must fail this build, and not every episode in the league.
ARG GAME=crewrift
RUN --mount=from=inputs,source=/player,target=/player \
    install -D --mode=644 /player/policy.json "$CREWPILOT_POLICY" \
 && crewpilot policy --game "$GAME" "$CREWPILOT_POLICY" >/dev/null \
 && if [ -f /player/map.pack ]; then crewpilot bake /player/map.pack; fi
# It runs as root: the local runner has it leave its artifact in a folder that only the host's user may write.
CMD ["/usr/bin/crewpilot"]
