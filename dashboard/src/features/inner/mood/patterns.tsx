import { api, type Schemas } from "@/api/client";
import { Folded } from "@/components/bubble";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { Quote } from "@/components/quote";
import { counted } from "@/lib/words";
import parts from "../parts/parts.module.css";

export function Patterns() {
  const found = api.useQuery("get", "/context/v1/mood/patterns");
  return (
    <Panel title="Patterns">
      <Loaded query={found}>
        {({ days, patterns }) =>
          patterns.length ? (
            <ul className="list">
              {patterns.map((one) => (
                <li key={`${one.aspect} ${one.name}`} className={parts.item}>
                  <p dir="auto">{one.text}</p>
                  <Grounds days={one.days} quotes={one.examples} />
                </li>
              ))}
            </ul>
          ) : (
            <p className="quiet">
              None so far, in {counted(days, "day")} of hearing you. A pattern has to show on five
              separate days.
            </p>
          )
        }
      </Loaded>
    </Panel>
  );
}

export function Grounds({ days, quotes }: Pick<Schemas["Guess"], "days" | "quotes">) {
  return (
    <Folded summary={`Seen on ${counted(days, "day")}`}>
      {quotes.map((said) => (
        <Quote key={said.segment + said.quote} of={{ ...said, speaker: null, is_owner: true }} />
      ))}
    </Folded>
  );
}
