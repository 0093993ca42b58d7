# One image for the five services and the `annie` command. See docs/deploying.md.

FROM python:3.11-slim-bookworm AS build
ENV UV_NO_CACHE=1 UV_COMPILE_BYTECODE=1
WORKDIR /src
# Only the pins decide what is installed, so a change to the source does not fetch it all again.
COPY pyproject.toml constraints.txt ./
# hadolint ignore=DL3013
RUN pip install --no-cache-dir uv \
    && uv venv /opt/annie \
    && uv pip install --python /opt/annie --constraint constraints.txt --requirement pyproject.toml
COPY . .
# Building the wheel builds the dashboard, with a Node that it fetches for the purpose.
RUN uv build --wheel --build-constraint constraints.txt --out-dir dist \
    && uv pip install --python /opt/annie --no-deps dist/annie-*.whl

FROM build AS build-gpu
RUN uv pip install --python /opt/annie "nvidia-cublas-cu12>=12.4,<13"

FROM python:3.11-slim-bookworm AS base
# Chromium is her browser, and curl asks for /health. A new volume takes its folder's owner.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --user-group --create-home annie \
    && install -d -o annie -g annie -m 700 /srv/annie/home /srv/annie/cache /srv/annie/backups
# hadolint ignore=DL3064
ENV PATH=/opt/annie/bin:$PATH \
    ANNIE_HOME=/srv/annie/home \
    ANNIE_CACHE=/srv/annie/cache \
    ANNIE_BACKUP_FOLDER=/srv/annie/backups \
    ANNIE_HOST=0.0.0.0 \
    ANNIE_SERVICES=none \
    MALLOC_ARENA_MAX=2 \
    OPENBLAS_NUM_THREADS=1 \
    TOKENIZERS_PARALLELISM=false
USER 1000:1000
WORKDIR /home/annie
CMD ["annie", "--help"]

FROM base AS gpu
COPY --from=build-gpu /opt/annie /opt/annie
ENV LD_LIBRARY_PATH=/opt/annie/lib/python3.11/site-packages/nvidia/cublas/lib

FROM base AS cpu
COPY --from=build /opt/annie /opt/annie
