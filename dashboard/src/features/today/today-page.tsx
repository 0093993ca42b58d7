import { Link } from "wouter";
import { api } from "@/api/client";
import layout from "@/components/layout.module.css";
import { Page } from "@/components/page";
import { useRefreshOn } from "@/features/events/feed";
import { Chat } from "./chat";
import { Cost } from "./cost";
import { ListeningLevel, PauseSwitch } from "./listening";
import { Messages } from "./messages";
import { Promises } from "./promises";
import styles from "./today.module.css";

/** Those that end a chat, send a message, or change a promise, the level or what is remembered. */
const CREATURES = ["golem", "pigeon", "firefly", "elephant", "hedgehog", "librarian", "cuttlefish"];

export default function TodayPage() {
  useRefreshOn(CREATURES);
  const heard = api.useQuery("get", "/context/v1/conversations", {
    params: { query: { limit: 1 } },
  });
  return (
    <Page title="Today" aside={<PauseSwitch />}>
      <div className={styles.columns}>
        <div className={styles.main}>
          {heard.data?.total === 0 && (
            <p className={layout.notice}>
              She has heard nothing yet. <Link href="/status">First steps</Link>
            </p>
          )}
          <Chat />
        </div>
        <div className={styles.side}>
          <Promises />
          <Messages />
          <ListeningLevel />
          <Cost />
        </div>
      </div>
    </Page>
  );
}
