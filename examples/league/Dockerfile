# A player for hosted games, with a Python policy. From the top of the checkout:
#   docker build --platform linux/amd64 --file examples/league/Dockerfile \
#     --build-context policy=path/to/your/folder --build-arg POLICY=mine.py --tag crewpilot .
# All of that folder goes into the image, and its requirements.txt is installed if it has one.

# Without --build-context, the policy is one of the examples.
FROM scratch AS policy
COPY examples /

FROM debian:12-slim AS build
COPY . /source
RUN /source/scripts/setup core wheel \
 && python3 -m venv /tools \
 && /tools/bin/pip wheel --no-deps --config-settings=cmake.define.CREWPILOT_VIEWER=OFF --wheel-dir /wheels /source \
 && /source/scripts/wheel-libraries /wheels/*.whl >/wheels/libraries.txt

FROM debian:12-slim
# EXTRAS is [bedrock] or [openai], for a language model.
ARG EXTRAS
RUN --mount=from=build,source=/wheels,target=/wheels \
    apt-get update \
 && xargs apt-get install --yes --no-install-recommends ca-certificates python3-venv </wheels/libraries.txt \
 && rm -rf /var/lib/apt/lists/* \
 && python3 -m venv /opt/crewpilot \
 && /opt/crewpilot/bin/pip install --no-cache-dir "$(echo /wheels/*.whl)$EXTRAS" \
 && ln -s /opt/crewpilot/bin/crewpilot /usr/bin/crewpilot
COPY --from=policy / /policy
WORKDIR /policy
ARG POLICY=vote.py
ENV CREWPILOT_POLICY=/policy/$POLICY
RUN if [ -f requirements.txt ]; then /opt/crewpilot/bin/pip install --no-cache-dir -r requirements.txt; fi
# A wrong policy must fail this build, and not every episode. The variables stand in for the runner's.
RUN AWS_ENDPOINT_URL_BEDROCK_RUNTIME=http://127.0.0.1:9100 AWS_REGION=us-east-1 BEDROCK_MODEL=none \
    AWS_ACCESS_KEY_ID=none AWS_SECRET_ACCESS_KEY=none AWS_EC2_METADATA_DISABLED=true OPENAI_API_KEY=none \
    crewpilot policy --game crewrift "$CREWPILOT_POLICY" >/dev/null
CMD ["/usr/bin/crewpilot"]
