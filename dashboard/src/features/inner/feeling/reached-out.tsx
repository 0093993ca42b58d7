import { api } from "@/api/client";
import { Loaded } from "@/components/loaded";
import { Near } from "@/components/near";
import { Panel } from "@/components/page";
import { Some } from "@/components/some";
import { fate, plainReason } from "@/features/today/wording";
import parts from "../parts/parts.module.css";

export function ReachedOut() {
  const written = api.useQuery("get", "/v1/messages", {
    params: { query: { kind: "cycle", limit: 100 } },
  });
  return (
    <Panel title="When she reached out">
      <Loaded query={written}>
        {({ messages }) =>
          messages.length ? (
            <Some of={messages} step={4}>
              {(message) => (
                <li key={message.id} className={parts.item}>
                  <p dir="auto">{message.text}</p>
                  <p className="quiet">
                    <Near at={message.at} />
                    {message.state === "held" &&
                      ` · ${fate(message)}: ${plainReason(message.reason)}`}
                  </p>
                </li>
              )}
            </Some>
          ) : (
            <p className="quiet">She has not yet written of her own accord.</p>
          )
        }
      </Loaded>
      <p className="quiet">
        At most four a day and an hour apart, never at night, and fewer when you do not answer.
      </p>
    </Panel>
  );
}
