import { api, type Schemas } from "@/api/client";
import { Loaded } from "@/components/loaded";
import { Near } from "@/components/near";
import { Panel } from "@/components/page";
import { byOffset, distinct, More } from "@/components/paging";
import { kindName } from "@/lib/words";
import styles from "./today.module.css";
import { fate, plainReason } from "./wording";

const PAGE = 5;
const LONGEST_UNFOLDED = 160;

export function Messages() {
  const said = api.useInfiniteQuery(
    "get",
    "/v1/messages",
    { params: { query: { limit: PAGE } } },
    byOffset(PAGE, (page: Schemas["Messages"]) => page.messages.length === PAGE),
  );
  const messages = distinct(said.data?.pages.flatMap((page) => page.messages) ?? []);
  return (
    <Panel title="Said and held back">
      <Loaded query={said}>
        {() =>
          messages.length ? (
            <ul className="list">
              {messages.map((message) => (
                <Item key={message.id} message={message} />
              ))}
            </ul>
          ) : (
            <p className="quiet">
              Nothing yet. What she says unasked appears here, and so does what she keeps to
              herself, each with her reason.
            </p>
          )
        }
      </Loaded>
      <More query={said}>Earlier messages</More>
    </Panel>
  );
}

function Item({ message }: { message: Schemas["Message"] }) {
  const name = kindName(message.kind);
  const picture = `/v1/messages/${message.id}/picture`;
  return (
    <li className={styles.message} data-state={message.state}>
      <header className="row">
        <h3>{name}</h3>
        <span className="tag">{fate(message)}</span>
      </header>
      <Text text={message.text} />
      {message.has_picture && (
        <a href={picture} target="_blank" rel="noreferrer">
          <img src={picture} alt={`${name}, in full size`} loading="lazy" />
        </a>
      )}
      <p className="quiet">
        <Near at={message.at} /> · {plainReason(message.reason)}
      </p>
    </li>
  );
}

function Text({ text }: { text: string }) {
  if (text.length <= LONGEST_UNFOLDED) return <p dir="auto">{text}</p>;
  return (
    <details>
      <summary dir="auto">
        <span>{text.split("\n")[0]}</span>
      </summary>
      <p dir="auto">{text}</p>
    </details>
  );
}
