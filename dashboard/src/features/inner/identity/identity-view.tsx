import { api, type Schemas } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Loaded } from "@/components/loaded";
import { Near } from "@/components/near";
import { Choices } from "@/features/jobs/approval-card";
import parts from "../parts/parts.module.css";
import { Diff } from "./diff";
import { Document } from "./document";
import { Drift } from "./drift";
import { History } from "./history";
import { Lessons, Reviews } from "./lessons";

export function IdentityView() {
  const identity = api.useQuery("get", "/v1/identity");
  return (
    <Loaded query={identity}>
      {(current) => (
        <div className={layout.columns}>
          <div className={layout.stack}>
            {current.proposal && <Proposal key={current.proposal.id} {...current.proposal} />}
            <Document identity={current} />
            <History current={current.version} />
          </div>
          <div className={layout.stack}>
            <Drift />
            <Lessons />
            <Reviews />
          </div>
        </div>
      )}
    </Loaded>
  );
}

function Proposal({ at, reason, diff, approval_id }: Schemas["IdentityProposal"]) {
  const title = "She proposes a change to herself";
  return (
    <article className={parts.asking} aria-label={title}>
      <strong>{title}</strong>
      <p dir="auto">{reason}</p>
      <Diff diff={diff} />
      <p className="quiet">
        Proposed <Near at={at} />. Nothing changes unless you approve.
        {!approval_id && " She will ask you at a good moment."}
      </p>
      {approval_id && <Choices id={approval_id} />}
    </article>
  );
}
