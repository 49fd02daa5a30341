# A player for hosted games, with your own baked map. docs/hosting.md has the steps:
#   scripts/get-map GAME && docker build --platform linux/amd64 --tag crewpilot .
FROM debian:12-slim AS build
COPY . /source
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
# The map goes into the cache, so it is found whichever command the host runs, as whichever user.
ARG MAP=map.pack
ENV XDG_CACHE_HOME=/var/cache
RUN --mount=source=${MAP},target=/map.pack crewpilot bake /map.pack
# It runs as root: the local runner has it leave its artifact in a folder that only the host's user may write.
CMD ["/usr/bin/crewpilot"]
