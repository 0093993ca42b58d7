import { type FormEvent, useEffect, useRef } from "react";
import { api, type Schemas } from "@/api/client";
import { Empty } from "@/components/empty";
import { Loaded } from "@/components/loaded";
import { Panel } from "@/components/page";
import { Pager } from "@/components/pager";
import { Quote, quoteOf } from "@/components/quote";
import { Some } from "@/components/some";
import { dayAfter } from "@/lib/days";
import { useFragment } from "@/lib/fragment";
import { FactItem } from "../entities/fact-item";
import { Field, textIn } from "../parts/fields";
import { Lately } from "./lately";
import styles from "./search.module.css";

const SIZE = 10;
const FIELDS = ["q", "from", "to", "scope"];

export function Search() {
  const { get, offset = 0, change } = useFragment();
  const [q, from, to, scope] = FIELDS.map(get);

  const form = useRef<HTMLFormElement>(null);
  // Going back restores the fields.
  useEffect(() => form.current?.reset(), [q, from, to, scope]);

  function search(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const given = new FormData(event.currentTarget);
    change(Object.fromEntries(FIELDS.map((name) => [name, textIn(given, name)])));
  }

  return (
    <>
      <search className={styles.search}>
        <form ref={form} onSubmit={search}>
          <div className={styles.question}>
            <input
              name="q"
              type="search"
              dir="auto"
              aria-label="Search what Annie remembers"
              placeholder="Ask, or type a few words"
              autoComplete="off"
              defaultValue={q}
            />
            <button type="submit" className="primary">
              Search
            </button>
          </div>
          <details open={Boolean(from || to || scope)}>
            <summary className="quiet">Dates and scope</summary>
            <div className={styles.filters}>
              <Field label="From">
                <input name="from" type="date" defaultValue={from} />
              </Field>
              <Field label="To">
                <input name="to" type="date" defaultValue={to} />
              </Field>
              <Field label="Look in">
                <select key={scope} name="scope" defaultValue={scope}>
                  <option value="">Everything</option>
                  <option value="family">What the family can see</option>
                </select>
              </Field>
            </div>
          </details>
        </form>
      </search>
      {q ? (
        <Results
          q={q}
          since={from}
          until={dayAfter(to)}
          scope={scope ? "family" : null}
          offset={offset}
        />
      ) : (
        <Lately />
      )}
    </>
  );
}

function Results(query: Schemas["SearchQuery"] & { offset: number }) {
  // One more than is shown tells whether there is another page.
  const found = api.useQuery("post", "/context/v1/search", { body: { ...query, limit: SIZE + 1 } });
  return (
    <Loaded query={found}>
      {({ results, facts, answer }) =>
        results.length + facts.length + query.offset === 0 ? (
          <Empty>Nothing was found. Try other words, or wider dates.</Empty>
        ) : (
          <div className={facts.length ? styles.beside : undefined}>
            {facts.length > 0 && (
              <Panel title="What she knows">
                {answer?.sure && (
                  <p className={styles.answer} dir="auto">
                    {answer.text}
                  </p>
                )}
                <Some of={facts} step={4}>
                  {(fact) => <FactItem key={fact.id} fact={fact} />}
                </Some>
              </Panel>
            )}
            <Panel title="What was said" aside={<span className="quiet">Closest first</span>}>
              <ul className="list">
                {results.slice(0, SIZE).map((line) => (
                  <li key={line.id}>
                    <Quote of={quoteOf(line)} />
                    {line.replaces && (
                      <div className={styles.earlier}>
                        <span className="quiet">This changed what was said before:</span>
                        <Quote of={quoteOf(line.replaces)} />
                      </div>
                    )}
                  </li>
                ))}
              </ul>
              <Pager
                offset={query.offset}
                size={SIZE}
                total={query.offset + results.length}
                isOpenEnded
              />
            </Panel>
          </div>
        )
      }
    </Loaded>
  );
}
