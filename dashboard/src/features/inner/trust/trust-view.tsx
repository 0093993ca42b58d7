import { api } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Autonomy } from "./autonomy";
import { Ratings } from "./ratings";
import { Signals } from "./signals";
import { WaitingReply } from "./trial";

export function TrustView() {
  const trust = api.useQuery("get", "/v1/trust");
  return (
    <Loaded query={trust}>
      {(found) => (
        <>
          {found.waiting.map((reply) => (
            <WaitingReply key={reply.id} {...reply} />
          ))}
          <div className={layout.columns}>
            <Ratings {...found} />
            <div className={layout.stack}>
              <Autonomy {...found} />
              <Signals />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
