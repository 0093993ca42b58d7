-- One row for each update from the owner. Its words are erased once the reply is sent.
CREATE TABLE inbox (
    seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    bot bigint NOT NULL,
    update_id bigint NOT NULL,  -- negative for a message from the kernel's outbox
    received_at timestamptz NOT NULL,
    chat bigint NOT NULL,
    text text,
    voice_file text,
    forwarded boolean NOT NULL DEFAULT false,
    author text,
    said_at timestamptz,
    reply text,
    parts_sent integer NOT NULL DEFAULT 0,
    done boolean NOT NULL DEFAULT false,
    UNIQUE (bot, update_id)
);
CREATE INDEX ON inbox (bot, seq) WHERE NOT done;
CREATE INDEX ON inbox (received_at) WHERE done;
