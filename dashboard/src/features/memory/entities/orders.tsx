import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { http, type Schemas } from "@/api/client";
import { Dialog } from "@/components/dialog";
import { capitalised } from "@/lib/words";
import { entityAddress } from "../parts/addresses";
import { Field, Tick, textIn } from "../parts/fields";
import { ALL_KINDS, type Kind } from "../parts/kinds";
import { Picker } from "./picker";

type Props = { entity: Schemas["EntityDetail"]; onClose: () => void };

const MOST_LINES = 20;

const pathOf = ({ id }: { id: string }) => ({ path: { entity_id: id } });

export function Rename({ entity, onClose }: Props) {
  const rename = (form: FormData) =>
    http.PATCH("/context/v1/entities/{entity_id}", {
      params: pathOf(entity),
      body: { name: textIn(form, "name"), type: textIn(form, "type") as Kind },
    });
  return (
    <Dialog title="Correct the name or kind" verb="Save" act={rename} onClose={onClose}>
      <Field label="Name">
        <input name="name" dir="auto" autoComplete="off" defaultValue={entity.name} required />
      </Field>
      <Field label="Kind">
        <select name="type" defaultValue={entity.type}>
          {ALL_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {capitalised(kind)}
            </option>
          ))}
        </select>
      </Field>
    </Dialog>
  );
}

export function Merge({ entity, onClose }: Props) {
  const [other, setOther] = useState<Schemas["Entity"]>();
  async function merge() {
    const { data } = await http.POST("/context/v1/entities/{entity_id}/merge", {
      params: pathOf(entity),
      body: { into: other?.id ?? "" },
    });
    if (data) navigate(entityAddress(data.id), { replace: true, state: { notice: "Merged." } });
  }
  return (
    <Dialog
      title={`${entity.name} is the same as…`}
      verb="Merge"
      isReady={other !== undefined}
      act={merge}
      onClose={onClose}
    >
      <Picker label="Find the other by name" except={entity.id} onPick={setOther} />
      <p role="status">
        {other &&
          `${entity.name} and ${other.name} will become one, with the names, facts and quotes of both.`}
      </p>
    </Dialog>
  );
}

export function Split({ entity, onClose }: Props) {
  const sources = [...entity.recent, ...entity.facts.flatMap((fact) => fact.sources)];
  const lines = new Map(sources.map((source) => [source.segment, source.quote]));
  async function split(form: FormData) {
    const chosen = (name: string) => form.getAll(name).map(String);
    if ([...form].length === 0) throw new Error("Choose at least one name or line.");
    const { data } = await http.POST("/context/v1/entities/{entity_id}/split", {
      params: pathOf(entity),
      body: { aliases: chosen("alias"), segments: chosen("segment") },
    });
    if (data) navigate(entityAddress(data.id), { state: { notice: "Split off." } });
  }
  return (
    <Dialog title={`Split ${entity.name} in two`} verb="Split" act={split} onClose={onClose}>
      <p>Choose what is really about another. It moves to a page of its own, with its facts.</p>
      {entity.aliases.length > 0 && (
        <fieldset>
          <legend className="quiet">Every mention by this name</legend>
          {[entity.name, ...entity.aliases].map((alias) => (
            <Tick key={alias} name="alias" value={alias}>
              {alias}
            </Tick>
          ))}
        </fieldset>
      )}
      {lines.size > 0 && (
        <fieldset>
          <legend className="quiet">These lines</legend>
          {[...lines].slice(0, MOST_LINES).map(([segment, quote]) => (
            <Tick key={segment} name="segment" value={segment}>
              {quote}
            </Tick>
          ))}
        </fieldset>
      )}
    </Dialog>
  );
}
