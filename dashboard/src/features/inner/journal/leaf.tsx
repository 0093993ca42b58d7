import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { api, http, type Schemas } from "@/api/client";
import { Confirm } from "@/components/confirm";
import layout from "@/components/layout.module.css";
import { Panel } from "@/components/page";
import { useSome } from "@/components/some";
import { When } from "@/components/when";
import { conversationAddress } from "@/features/memory/parts/addresses";
import { Remembered } from "@/features/memory/parts/remembered";
import { dropCopies } from "@/lib/copies";
import { fullDay } from "@/lib/days";
import { speakerOf } from "@/lib/words";
import { Footnote, Reasons } from "./footnote";
import styles from "./journal.module.css";
import { summaryOf, titleOf } from "./words";

const JOURNAL = "/inner/journal";

/** One page of the journal. */
export function Leaf({ id }: { id: string }) {
  const page = api.useQuery("get", "/context/v1/journal/{page_id}", {
    params: { path: { page_id: id } },
  });
  return (
    <div className={layout.narrow}>
      <p>
        <Link href={JOURNAL}>← The journal</Link>
      </p>
      <Remembered query={page}>{(found) => <Whole page={found} />}</Remembered>
    </div>
  );
}

function Whole({ page }: { page: Schemas["JournalPage"] }) {
  const [turns, more] = useSome(page.turns, 300);
  async function tearOut() {
    await http.DELETE("/context/v1/journal/{page_id}", { params: { path: { page_id: page.id } } });
    navigate(JOURNAL, { replace: true });
    dropCopies();
  }
  return (
    <Panel title={titleOf(page)} aside={<Reasons entry={page} />}>
      <p className="quiet">
        {fullDay(page.day)} · <bdi>{summaryOf(page)}</bdi> · word for word
      </p>
      <ol className={styles.turns} aria-label="Transcript">
        {turns.map((turn) => (
          <li key={turn.id} data-owner={turn.is_owner || undefined}>
            <p>
              <bdi>{speakerOf(turn)}</bdi> <When at={turn.said_at} as="clock" />
            </p>
            <p dir="auto">{turn.text}</p>
          </li>
        ))}
      </ol>
      {more}
      <Footnote entry={page} />
      <footer className={`${layout.spread} ${styles.end}`}>
        <code>{page.file}</code>
        <div className="row">
          {page.conversation && (
            <Link href={conversationAddress(page.conversation)}>Correct or forget its words</Link>
          )}
          <Confirm label="Tear out" title="Tear out this page?" className="danger" act={tearOut}>
            <p>The page and its footnote go, for good. The conversation stays in her memory.</p>
          </Confirm>
        </div>
      </footer>
    </Panel>
  );
}
