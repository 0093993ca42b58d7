import { useId, useState } from "react";
import { http, type Schemas } from "@/api/client";
import { Dialog } from "@/components/dialog";
import { Field, Tick } from "../parts/fields";

type Props = { line: Schemas["Segment"]; speakers: string[]; onClose: () => void };

export function Correction({ line, speakers, onClose }: Props) {
  const names = useId();
  const before = line.is_owner ? "me" : (line.speaker ?? "");
  const [text, setText] = useState(line.text);
  const [speaker, setSpeaker] = useState(before);
  const [scope, setScope] = useState(line.scope);
  // Only what changed is sent: a scope that the owner gives is never judged again.
  const change = {
    ...(text !== line.text && { text }),
    ...(speaker !== before && { speaker }),
    ...(scope !== line.scope && { scope }),
  };
  const save = (form: FormData) =>
    http.PATCH("/context/v1/segments/{segment_id}", {
      params: { path: { segment_id: line.id } },
      body: { ...change, whole_voice: form.has("whole") },
    });

  return (
    <Dialog
      title="Correct this line"
      verb="Save"
      isReady={Object.keys(change).length > 0}
      act={save}
      onClose={onClose}
    >
      <Field label="Words">
        <textarea
          rows={4}
          dir="auto"
          required
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      <Field label="Who said it (“me” for you)">
        <input
          list={names}
          dir="auto"
          autoComplete="off"
          value={speaker}
          onChange={(event) => setSpeaker(event.target.value)}
        />
      </Field>
      <datalist id={names}>
        {[...new Set(["me", ...speakers])].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {speaker !== before && line.speaker && (
        <Tick name="whole">Also every other line of {line.speaker} in this conversation</Tick>
      )}
      <Tick
        checked={scope === "family"}
        onChange={(event) => setScope(event.target.checked ? "family" : "private")}
      >
        The family can see this line
      </Tick>
      <p className="quiet">
        She works out its facts and promises again. The earlier words stay in her log until you
        forget the line.
      </p>
    </Dialog>
  );
}
