import { http, type Schemas } from "@/api/client";
import { Confirm } from "@/components/confirm";
import { Panel } from "@/components/page";
import { When } from "@/components/when";
import { capitalised } from "@/lib/words";
import { percent } from "../parts/figures";
import { Meter } from "../parts/meter";
import parts from "../parts/parts.module.css";
import type { Profile } from "./profile";
import { isOpen, Trial } from "./trial";
import styles from "./trust.module.css";

export function Autonomy({ lowered, trial, readiness, is_on }: Profile) {
  return (
    <Panel title="What she may do unasked">
      {lowered.map((one) => (
        <Lowered key={one.domain} {...one} />
      ))}
      {!lowered.length && (
        <p className="quiet">
          Nothing is lowered. After a mistake, she does less by herself in that domain for 14 days.
        </p>
      )}
      {trial && <Trial {...trial} />}
      {is_on && !isOpen(trial) && <Readiness {...readiness} />}
    </Panel>
  );
}

function Lowered({ domain, cause, effect, until }: Schemas["Lowering"]) {
  const lift = () => http.DELETE("/v1/trust/lowered/{domain}", { params: { path: { domain } } });
  const title = `${capitalised(domain)}: lowered`;
  return (
    <article className={styles.lowered} aria-label={title}>
      <div className={parts.beside}>
        <h3>
          {title} until <When at={until} as="day" />
        </h3>
        <Confirm label="Lift" title="Lift it now?" className="" isDangerous={false} act={lift}>
          <p>She goes back to her usual autonomy with {domain}. The mistake still counts.</p>
        </Confirm>
      </div>
      <p>{capitalised(effect)}</p>
      <p className="quiet">Why: {cause}</p>
    </article>
  );
}

function Readiness({ count, needed, acceptance, edits_shrink, obstacle }: Schemas["Readiness"]) {
  const facts = [
    count < needed ? `${count} of ${needed} drafts of mail decided` : `Her last ${count} drafts`,
    acceptance !== null && `${percent(acceptance)} accepted`,
    edits_shrink && "your edits are shrinking",
  ];
  return (
    <div className={styles.readiness}>
      <h3>Towards a step up</h3>
      <Meter value={count / needed} />
      <p className="quiet">{facts.filter(Boolean).join(" · ")}</p>
      <p className="quiet">{obstacle ? capitalised(obstacle) : "She may propose one now."}</p>
    </div>
  );
}
