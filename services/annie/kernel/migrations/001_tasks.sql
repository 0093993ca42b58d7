CREATE TABLE tasks (
    seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    task_id text PRIMARY KEY,
    name text NOT NULL,
    message text NOT NULL,
    priority text NOT NULL,
    kind text NOT NULL,
    channel text NOT NULL,
    origin text NOT NULL,
    session text,                        -- set for a chat
    created_at timestamptz NOT NULL,
    asked_at timestamptz NOT NULL,       -- `now`, if the request gave one
    said_at timestamptz NOT NULL,
    speaker text,
    state text NOT NULL,
    since timestamptz NOT NULL,          -- when it last began to wait or to run
    waited float8 NOT NULL DEFAULT 0,    -- seconds, before that
    ran float8 NOT NULL DEFAULT 0,
    finished_at timestamptz,
    answer jsonb,                        -- its citations carry the ids of the speech that it copies
    chat_answer jsonb,                   -- what a chat was told, if it went on as a task
    error text,
    private boolean NOT NULL DEFAULT true,  -- what it had read; until it says, anything
    untrusted boolean NOT NULL DEFAULT true
);
CREATE INDEX ON tasks (finished_at);

CREATE TABLE requests (
    request_id text NOT NULL,
    is_chat boolean NOT NULL,
    task_id text NOT NULL REFERENCES tasks ON DELETE CASCADE,
    PRIMARY KEY (request_id, is_chat)
);
CREATE INDEX ON requests (task_id);

-- The journal. A step with no value was begun and its outcome is unknown.
CREATE TABLE steps (
    seq bigint GENERATED ALWAYS AS IDENTITY,
    task_id text NOT NULL REFERENCES tasks ON DELETE CASCADE,
    step text NOT NULL,
    value jsonb,
    notice text,                         -- what the owner must be told about it
    PRIMARY KEY (task_id, step)
);

CREATE TABLE approvals (
    seq bigint GENERATED ALWAYS AS IDENTITY,
    id text PRIMARY KEY,
    task_id text NOT NULL REFERENCES tasks ON DELETE CASCADE,
    tool text NOT NULL,
    arguments jsonb NOT NULL,
    tier integer NOT NULL,
    reason text NOT NULL,
    site text,
    site_allowed boolean NOT NULL DEFAULT false,
    state text NOT NULL DEFAULT 'pending',
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON approvals (task_id);

CREATE TABLE outbox (
    seq bigint GENERATED ALWAYS AS IDENTITY,
    id text PRIMARY KEY,
    kind text NOT NULL,
    channel text NOT NULL,
    session text NOT NULL,               -- the conversation that it joins
    text text NOT NULL,
    state text NOT NULL,                 -- waiting, sending or sent
    task_ids text[] NOT NULL,
    at timestamptz NOT NULL
);
CREATE INDEX ON outbox (channel, kind, at);
CREATE INDEX ON outbox (seq) WHERE state <> 'sent';

CREATE TABLE turns (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    session text NOT NULL,
    role text NOT NULL,
    text text NOT NULL,
    at timestamptz NOT NULL,
    task_id text,
    cited text[] NOT NULL,               -- the segments whose words it may copy
    private boolean NOT NULL,            -- what its writer had read
    untrusted boolean NOT NULL,
    shown boolean NOT NULL,              -- whether a model sees it as history
    UNIQUE (task_id, role)
);
CREATE INDEX ON turns (session, seq);

CREATE TABLE summaries (
    session text PRIMARY KEY,
    resumes_at bigint NOT NULL,          -- the first turn that is still shown in full
    text text NOT NULL,
    private boolean NOT NULL,
    untrusted boolean NOT NULL
);

CREATE TABLE rules (seq bigint GENERATED ALWAYS AS IDENTITY, id text PRIMARY KEY, text text NOT NULL);

CREATE TABLE usage (
    day date NOT NULL,
    backend text NOT NULL,
    calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cost float8 NOT NULL,
    PRIMARY KEY (day, backend)
);
