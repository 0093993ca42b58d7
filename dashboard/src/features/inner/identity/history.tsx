import { api, http, type Schemas } from "@/api/client";
import { Folded } from "@/components/bubble";
import { Confirm } from "@/components/confirm";
import { Loaded } from "@/components/loaded";
import { Near } from "@/components/near";
import { Panel } from "@/components/page";
import { Some } from "@/components/some";
import parts from "../parts/parts.module.css";
import { Diff } from "./diff";

const ALL = { params: { query: { limit: 1000 } } };
const HOW: Record<Schemas["IdentityVersion"]["route"], string> = {
  made: "As she came",
  file: "You edited the file",
  api: "You edited it",
  restored: "You restored an earlier one",
  proposal: "Her proposal, which you approved",
};
const FATES: Partial<Record<Schemas["IdentityProposal"]["state"], string>> = {
  refused: "You denied it",
  stale: "The file changed first",
  expired: "It lapsed",
};

export function History({ current }: { current: number }) {
  const history = api.useQuery("get", "/v1/identity/versions", ALL);
  const proposed = api.useQuery("get", "/v1/identity/proposals", ALL);
  const unmade = proposed.data?.proposals.filter(({ state }) => FATES[state]) ?? [];
  return (
    <Panel title="History">
      <Loaded query={history}>
        {({ versions }) => (
          <Some of={versions} step={4}>
            {(one) => <Version key={one.version} {...one} current={current} />}
          </Some>
        )}
      </Loaded>
      {unmade.length > 0 && (
        <Folded summary={`Her proposals that came to nothing (${unmade.length})`}>
          <Some of={unmade} step={4}>
            {({ id, at, state, reason, diff }) => (
              <li key={id} className={parts.item}>
                <p className="quiet">
                  {FATES[state]} · <Near at={at} as="day" />
                </p>
                <p dir="auto">{reason}</p>
                <Diff diff={diff} />
              </li>
            )}
          </Some>
        </Folded>
      )}
    </Panel>
  );
}

function Version(props: Schemas["IdentityVersion"] & { current: number }) {
  const { version, at, route, diff, current } = props;
  const params = { path: { number: version } };
  const body = { version: current };
  return (
    <li className={parts.item}>
      <div className={parts.beside}>
        <p>
          Version {version}{" "}
          <span className="quiet">
            · {HOW[route]} · <Near at={at} />
          </span>
        </p>
        {version === current ? (
          <span className="tag">Now</span>
        ) : (
          <div>
            <Confirm
              label="Restore"
              name={`Restore version ${version}`}
              title={`Go back to version ${version}?`}
              isDangerous={false}
              act={() => http.POST("/v1/identity/versions/{number}/restore", { params, body })}
            >
              <p>It becomes the newest version. The present one stays in the history.</p>
            </Confirm>
            <Confirm
              label="Erase"
              name={`Erase version ${version}`}
              title={`Erase version ${version}?`}
              act={() => http.DELETE("/v1/identity/versions/{number}", { params })}
            >
              <p>It leaves the history for good.</p>
            </Confirm>
          </div>
        )}
      </div>
      {diff && (
        <Folded summary="What changed">
          <Diff diff={diff} />
        </Folded>
      )}
    </li>
  );
}
