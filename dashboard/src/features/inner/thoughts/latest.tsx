import { Link } from "wouter";
import { api } from "@/api/client";
import { Loaded } from "@/components/loaded";
import { Near } from "@/components/near";
import { Panel } from "@/components/page";
import parts from "../parts/parts.module.css";

export function LatestThoughts() {
  const latest = api.useQuery("get", "/context/v1/thoughts", { params: { query: { limit: 4 } } });
  return (
    <Panel title="On her mind" aside={<Link href="/inner/thoughts">All her thoughts</Link>}>
      <Loaded query={latest}>
        {({ thoughts }) =>
          thoughts.length ? (
            <ul className="list">
              {thoughts.map(({ id, text, at }) => (
                <li key={id} className={parts.item}>
                  <p className={parts.hers} dir="auto">
                    {text}
                  </p>
                  <p className="quiet">
                    <Near at={at} />
                  </p>
                </li>
              ))}
            </ul>
          ) : (
            <p className="quiet">No thoughts yet.</p>
          )
        }
      </Loaded>
    </Panel>
  );
}
