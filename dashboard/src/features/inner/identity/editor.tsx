import { type FormEvent, useState } from "react";
import { api, queries, type Schemas } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Failure } from "@/components/loaded";
import { Notice } from "../parts/notice";
import styles from "./identity.module.css";

type Props = { identity: Schemas["Identity"]; onClose: () => void };

export function Editor({ identity, onClose }: Props) {
  const [text, setText] = useState(identity.text);
  const [base, setBase] = useState(identity.version);
  const save = api.useMutation("put", "/v1/identity", {
    onSettled: () => queries.invalidateQueries(),
  });
  const bytes = new TextEncoder().encode(text).length;
  const most = identity.max_bytes ?? Infinity;
  const isStale = base !== identity.version && !save.isPending;

  function submit(event: FormEvent) {
    event.preventDefault();
    save.mutate({ body: { text, version: base } }, { onSuccess: onClose });
  }
  function overwrite() {
    save.reset();
    setBase(identity.version);
  }

  return (
    <form className={layout.stack} onSubmit={submit}>
      <textarea
        ref={focus}
        className={styles.editor}
        aria-label="IDENTITY.md"
        dir="auto"
        rows={16}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {isStale ? (
        <Notice>
          It has changed since you began: see version {identity.version} in its history.{" "}
          <button type="button" onClick={overwrite}>
            Go on with mine
          </button>
        </Notice>
      ) : (
        <Failure error={save.error} />
      )}
      <div className={layout.spread}>
        <span className={bytes > most ? "failure" : "quiet"}>
          {bytes.toLocaleString()} of {most.toLocaleString()} bytes
        </span>
        <div className="row">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button
            type="submit"
            className="primary"
            disabled={save.isPending || isStale || bytes > most || !text.trim()}
          >
            Save
          </button>
        </div>
      </div>
    </form>
  );
}

function focus(field: HTMLElement | null) {
  field?.focus();
}
