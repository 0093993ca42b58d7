import { api, http, type Schemas } from "@/api/client";
import { Dialog } from "@/components/dialog";
import { Loaded } from "@/components/loaded";
import { plain } from "@/lib/words";
import { Field, Tick, textIn } from "../parts/fields";

export function NewFact({ entity, onClose }: { entity: Schemas["Entity"]; onClose: () => void }) {
  const known = api.useQuery("get", "/context/v1/relations");
  const state = (form: FormData) =>
    http.POST("/context/v1/facts", {
      body: {
        subject: entity.id,
        relation: textIn(form, "relation"),
        value: textIn(form, "value"),
        ended: form.has("ended"),
      },
    });
  return (
    <Dialog
      title="State a fact"
      verb="Save"
      isReady={known.isSuccess}
      act={state}
      onClose={onClose}
    >
      <Loaded query={known}>
        {({ relations: { named, note, ...relations } }) => (
          <Field label="What kind of fact">
            <select name="relation">
              <option value="note">A note, in your own words</option>
              {Object.entries(relations).map(([key, phrase]) => (
                <option key={key} value={key}>
                  {`${plain(key)}: ${phrase.replace("{value}", "…").replace("{subject}", () => entity.name)}`}
                </option>
              ))}
            </select>
          </Field>
        )}
      </Loaded>
      <Field label="Who or what">
        <input name="value" dir="auto" autoComplete="off" maxLength={200} required />
      </Field>
      <Tick name="ended">This is not so, or no longer so</Tick>
      <p className="quiet">What you state outranks what she hears.</p>
    </Dialog>
  );
}

/** It comes first, so that typing in the list finds it. */
