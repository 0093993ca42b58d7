# Annie in containers. docs/deploying.md says how to make the .env file that this needs.
name: annie

x-logging: &logging
  driver: local

x-annie: &annie
  build: { context: ., target: cpu }
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging
  env_file: .env
  environment:
    ANNIE_DATABASE_URL: postgresql://annie:${POSTGRES_PASSWORD:?see docs/deploying.md}@postgres:5432/annie
    ANNIE_REDIS_URL: redis://:${REDIS_PASSWORD:?see docs/deploying.md}@redis:6379/0
    ANNIE_NEO4J_URL: ${ANNIE_NEO4J_URL-bolt://neo4j:${NEO4J_PASSWORD:?see docs/deploying.md}@neo4j:7687/neo4j}
    ANNIE_CONTEXT_URL: http://context:8100
    ANNIE_KERNEL_URL: http://kernel:7860
    ANNIE_VOICE_URL: http://voice:7861
    ANNIE_DASHBOARD_URL: ${ANNIE_DASHBOARD_URL:-http://localhost:7860}
    # With no name listed, a service that listens on every interface would answer to any.
    ANNIE_ALLOWED_HOSTS: ${ANNIE_ALLOWED_HOSTS:-localhost}
  # One home: context and the kernel share the entity files, all read annie.env, and the worker's
  # nightly backup copies the whole of it.
  volumes:
    - home:/srv/annie/home
    - cache:/srv/annie/cache
    - ${BACKUP_FOLDER:-backups}:/srv/annie/backups
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

# The first start downloads models, and context may have a long log to catch up with.
x-check: &check
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 10m

x-gpu: &gpu
  resources:
    reservations:
      devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    logging: *logging
    # Old WAL files, and the statements and values in an error, would keep what was said.
    command:
      - postgres
      - --wal_recycle=off
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
      - --log_checkpoints=off
      - --max_wal_size=256MB
    environment:
      POSTGRES_USER: annie
      POSTGRES_DB: annie
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deploying.md}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --auth-host=scram-sha-256
    shm_size: 256mb
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      <<: *check
      # By TCP, on which the server that makes a new database does not listen.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=annie]

  redis:
    image: redis:8
    restart: unless-stopped
    logging: *logging
    # With snapshots, deleted entries would linger on disk.
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?see docs/deploying.md}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --aof-use-rdb-preamble
      - "no"
      - --auto-aof-rewrite-min-size
      - 8mb
      - --save
      - ""
      - --hide-user-data-from-log
      - "yes"
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?see docs/deploying.md}
    volumes: [redis:/data]
    healthcheck:
      <<: *check
      test: [CMD, redis-cli, -e, ping]

  # A mirror of the graph, for your own queries. Nothing waits for it.
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    logging: *logging
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?see docs/deploying.md}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 512m
      NEO4J_server_memory_pagecache_size: 128m
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: [neo4j:/data]
    healthcheck:
      <<: *check
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]

  context:
    <<: *annie
    command: [python, -m, annie.context]
    ports: ["127.0.0.1:8100:8100"]
    healthcheck:
      <<: *check
      test: [CMD, curl, --fail, --silent, --show-error, "http://127.0.0.1:8100/health"]

  kernel:
    <<: *annie
    command: [python, -m, annie.kernel]
    ports: ["127.0.0.1:7860:7860"]
    extra_hosts: ["host.docker.internal:host-gateway"] # For a model that runs on the host.
    healthcheck:
      <<: *check
      test: [CMD, curl, --fail, --silent, --show-error, "http://127.0.0.1:7860/health"]

  worker:
    <<: *annie
    command: [python, -m, annie.worker]
    healthcheck:
      <<: *check
      test: [CMD-SHELL, 'find "$$ANNIE_HOME/run/worker@$$(uname -n).pulse" -mmin -1 | grep -q .']

  telegram:
    <<: *annie
    command: [python, -m, annie.telegram]
    healthcheck:
      <<: *check
      test: [CMD-SHELL, 'find "$$ANNIE_HOME/run/telegram@$$(uname -n).pulse" -mmin -1 | grep -q .']

  voice: &voice
    <<: *annie
    profiles: ["", cpu] # The empty name is the profile in force when none is chosen.
    command: [python, -m, annie.voice]
    ports: ["127.0.0.1:7861:7861"]
    healthcheck:
      <<: *check
      test: [CMD, curl, --fail, --silent, --show-error, "http://127.0.0.1:7861/health"]

  voice-gpu:
    <<: *voice
    profiles: [gpu]
    build: { context: ., target: gpu }
    deploy: *gpu
    networks:
      default: { aliases: [voice] }

  ollama:
    image: ollama/ollama
    profiles: [gpu]
    restart: unless-stopped
    logging: *logging
    deploy: *gpu
    volumes: [ollama:/root/.ollama]
    healthcheck:
      <<: *check
      test: [CMD, ollama, list]

volumes:
  home:
  cache:
  backups:
  postgres:
  redis:
  neo4j:
  ollama:
