import { Route, Switch } from "wouter";
import { useHistoryState, usePathname } from "wouter/use-browser-location";
import { NoPage } from "@/components/no-page";
import { Page } from "@/components/page";
import { Tabs } from "@/components/tabs";
import { useRefreshOn } from "@/features/events/feed";
import { ConversationList } from "./conversations/conversation-list";
import { Transcript } from "./conversations/transcript";
import { EntityList } from "./entities/entity-list";
import { EntityPage } from "./entities/entity-page";
import { Explorer } from "./graph/explorer";
import { ImportPage } from "./import/import-page";
import styles from "./memory-page.module.css";
import { idIn } from "./parts/addresses";
import { Search } from "./search/search";

const TABS = [
  { path: "/memory", name: "Search", parts: [""] },
  { path: "/memory/conversations", name: "Conversations", parts: ["conversations", "line"] },
  { path: "/memory/entities", name: "People & things", parts: ["entities"] },
  { path: "/memory/graph", name: "Graph", parts: ["graph"] },
  { path: "/memory/import", name: "Import", parts: ["import"] },
];

/** The title stays "Memory", since a browser's history would keep a name that is forgotten. */
export default function MemoryPage() {
  // Undecoded, because an id may hold a slash or a percent sign.
  const path = usePathname();
  const notice = useHistoryState<{ notice?: string } | null>()?.notice;
  useRefreshOn(["spider", "librarian", "kraken", "elephant", "cuttlefish"]);

  return (
    <Page title="Memory" aside={<Tabs label="Memory" tabs={TABS} />}>
      <p role="status" className={notice ? styles.notice : "unseen"}>
        {notice}
      </p>
      <Switch location={path}>
        <Route path="/memory" component={Search} />
        <Route path="/memory/conversations" component={ConversationList} />
        <Route path="/memory/conversations/*">
          {(params) => <Transcript key={path} conversation={idIn(params["*"])} />}
        </Route>
        <Route path="/memory/line/*">
          {(params) => <Transcript key={path} segment={idIn(params["*"])} />}
        </Route>
        <Route path="/memory/entities" component={EntityList} />
        <Route path="/memory/entities/:id">
          {({ id }) => <EntityPage key={id} id={idIn(id)} />}
        </Route>
        <Route path="/memory/graph" component={Explorer} />
        <Route path="/memory/import" component={ImportPage} />
        <Route component={NoPage} />
      </Switch>
    </Page>
  );
}
