import { Link } from "wouter";
import { api, type Schemas } from "@/api/client";
import { Opener } from "@/components/dialog";
import layout from "@/components/layout.module.css";
import { Panel } from "@/components/page";
import { Quote } from "@/components/quote";
import { Some } from "@/components/some";
import { When } from "@/components/when";
import { Forget } from "../forgetting/forget";
import { entityAddress, graphAddress } from "../parts/addresses";
import { KindMark } from "../parts/kinds";
import { Remembered } from "../parts/remembered";
import styles from "./entities.module.css";
import { kindOf, OWNER } from "./entity-cards";
import { FactItem } from "./fact-item";
import { successorOf } from "./history";
import { NewFact } from "./new-fact";
import { Merge, Rename, Split } from "./orders";
import { Promises } from "./promises";

type Props = { entity: Schemas["EntityDetail"] };

export function EntityPage({ id }: { id: string }) {
  const found = api.useQuery("get", "/context/v1/entities/{entity_id}", {
    params: { path: { entity_id: id } },
  });
  return (
    <Remembered query={found}>
      {(entity) => (
        <>
          <Heading entity={entity} />
          <div className={layout.columns}>
            <div className={layout.stack}>
              <Facts entity={entity} />
              {entity.recent.length > 0 && (
                <Panel title="Lately mentioned">
                  <Some of={entity.recent}>
                    {(source) => (
                      <li key={source.segment}>
                        <Quote of={source} />
                      </li>
                    )}
                  </Some>
                </Panel>
              )}
            </div>
            <div className={layout.stack}>
              <Links entity={entity} />
              <Promises entity={entity.id} />
            </div>
          </div>
        </>
      )}
    </Remembered>
  );
}

function Heading({ entity }: Props) {
  const isOther = entity.id !== OWNER;
  return (
    <header className={layout.spread}>
      <div className={styles.heading}>
        <h2>
          <KindMark kind={entity.type} /> <bdi>{entity.name}</bdi>
        </h2>
        <p className="quiet">
          {kindOf(entity)} · last came up on <When at={entity.last_mentioned} as="day" />
          {entity.placeholder && " · no name heard yet"}
          {entity.aliases.length > 0 && ` · also called ${entity.aliases.join(", ")}`}
        </p>
      </div>
      <div className="row">
        {isOther && (
          <Opener label="Correct">{(close) => <Rename entity={entity} onClose={close} />}</Opener>
        )}
        <Opener label="Merge">{(close) => <Merge entity={entity} onClose={close} />}</Opener>
        {entity.mentions > 1 && (
          <Opener label="Split">{(close) => <Split entity={entity} onClose={close} />}</Opener>
        )}
        {isOther && (
          <Forget
            label="Forget"
            title={`Forget everything about ${entity.name}?`}
            order={{ entity: entity.id }}
            next="/memory/entities"
          />
        )}
      </div>
    </header>
  );
}

function Facts({ entity }: Props) {
  const held = entity.facts.filter(({ state }) => state === "current" || state === "note");
  const past = entity.facts.filter(({ state }) => state === "outdated" || state === "overruled");
  const item = (fact: Schemas["Fact"]) => (
    <FactItem key={fact.id} fact={fact} successor={successorOf(fact, entity.facts)} isOnItsPage />
  );
  return (
    <>
      <Panel
        title="Facts"
        aside={
          <Opener label="State a fact">
            {(close) => <NewFact entity={entity} onClose={close} />}
          </Opener>
        }
      >
        {held.length ? <Some of={held}>{item}</Some> : <p className="quiet">None yet.</p>}
      </Panel>
      {past.length > 0 && (
        <Panel title="History">
          <Some of={past}>{item}</Some>
        </Panel>
      )}
    </>
  );
}

function Links({ entity }: Props) {
  const sentences = new Map(entity.facts.map((fact) => [fact.id, fact.text]));
  return (
    <Panel title="Links" aside={<Link href={graphAddress([entity.id])}>See in the graph</Link>}>
      {entity.links.length === 0 ? (
        <p className="quiet">No fact ties this to another yet.</p>
      ) : (
        <Some of={entity.links}>
          {(link) => (
            <li key={link.fact}>
              <Link href={entityAddress(link.id)} dir="auto">
                {link.name}
              </Link>
              <p className="quiet" dir="auto">
                {sentences.get(link.fact)}
              </p>
            </li>
          )}
        </Some>
      )}
    </Panel>
  );
}
