import { api } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { ConversationRow } from "../conversations/conversation-row";
import { EntityCards } from "../entities/entity-cards";
import { NothingYet } from "../parts/nothing-yet";

/** Somewhere to begin, before anything is asked. */
export function Lately() {
  const talk = api.useQuery("get", "/context/v1/conversations", {
    params: { query: { limit: 7 } },
  });
  const inMind = api.useQuery("get", "/context/v1/entities", { params: { query: { limit: 6 } } });
  return (
    <Loaded query={talk}>
      {({ conversations }) =>
        conversations.length === 0 ? (
          <NothingYet>There is nothing to search yet.</NothingYet>
        ) : (
          <div className={layout.columns}>
            <Panel title="Latest conversations">
              <ul className="list">
                {conversations.map((one) => (
                  <ConversationRow key={one.id} conversation={one} time="minute" />
                ))}
              </ul>
            </Panel>
            {inMind.data && inMind.data.total > 0 && (
              <Panel title="On her mind">
                <EntityCards entities={inMind.data.entities} />
              </Panel>
            )}
          </div>
        )
      }
    </Loaded>
  );
}
