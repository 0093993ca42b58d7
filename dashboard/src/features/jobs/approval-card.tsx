import { api, queries, type Schemas } from "@/api/client";
import { Failure } from "@/components/loaded";
import { useSome } from "@/components/some";
import { When } from "@/components/when";
import { useRefreshOn } from "@/features/events/feed";
import { TaskLink } from "@/features/events/task-name";
import { plain, spelledOut } from "@/lib/words";
import styles from "./approval-card.module.css";

const PAGE = 10;

/** Nothing at all while none is pending. */
export function PendingApprovals({ taskId }: { taskId?: string }) {
  useRefreshOn(["basilisk", "clockwork"]);
  const { data } = api.useQuery("get", "/v1/approvals", {
    params: { query: { state: "pending", limit: 1000 } },
  });
  // Oldest first, so that a new card never slides under a finger that is about to approve.
  const pending = (data?.approvals ?? [])
    .filter(({ task_id }) => !taskId || task_id === taskId)
    .reverse();
  const [shown, more] = useSome(pending, PAGE);
  return (
    <>
      {shown.map((approval) => (
        <ApprovalCard key={approval.id} approval={approval} />
      ))}
      {more}
    </>
  );
}

function ApprovalCard({ approval }: { approval: Schemas["Approval"] }) {
  const title = `Needs your approval: ${plain(approval.tool).toLowerCase()}`;
  return (
    <article className={styles.card} aria-label={title}>
      <strong>{title}</strong>
      <p className="quiet">
        For <TaskLink id={approval.task_id} />. Lapses <When at={approval.expires_at} />.
      </p>
      <dl>
        {Object.entries(approval.arguments).map(([name, value]) => (
          <div key={name}>
            <dt className="quiet">{plain(name)}</dt>
            <dd dir="auto">{spelledOut(value)}</dd>
          </div>
        ))}
      </dl>
      {[...approval.details, `I ask because ${approval.reason}.`].map((line) => (
        <p key={line} dir="auto">
          {spelledOut(line)}
        </p>
      ))}
      <Choices id={approval.id} site={approval.site} />
    </article>
  );
}

type ChoicesProps = {
  id: string;
  site?: string | null;
  onDecided?: (approval: Schemas["Approval"]) => void;
};

export function Choices({ id, site, onDecided }: ChoicesProps) {
  const { mutate, error, isPending } = api.useMutation("post", "/v1/approvals/{approval_id}", {
    onSuccess(approval) {
      onDecided?.(approval);
      return queries.invalidateQueries();
    },
  });
  const decide = (decision: "approve" | "deny", allow_site = false) =>
    mutate({ params: { path: { approval_id: id } }, body: { decision, allow_site } });
  return (
    <>
      <Failure error={error} />
      <fieldset className={`row ${styles.choices}`} disabled={isPending}>
        <button type="button" className="primary" onClick={() => decide("approve")}>
          Approve
        </button>
        <button type="button" className="danger" onClick={() => decide("deny")}>
          Deny
        </button>
        {site && (
          <button type="button" onClick={() => decide("approve", true)}>
            Allow {site} for this task
          </button>
        )}
      </fieldset>
    </>
  );
}
