import { Link } from "wouter";
import type { Schemas } from "@/api/client";
import { When } from "@/components/when";
import { conversationAddress } from "../parts/addresses";
import styles from "./conversations.module.css";
import { summaryOf, titleOf } from "./naming";

type Props = { conversation: Schemas["Conversation"]; time: "clock" | "minute" };

export function ConversationRow({ conversation, time }: Props) {
  return (
    <li>
      <Link className={styles.row} href={conversationAddress(conversation.id)}>
        <span className={styles.title} dir="auto">
          {titleOf(conversation)}
        </span>
        <span className="quiet">
          <When at={conversation.started_at} as={time} /> · {summaryOf(conversation)}
        </span>
      </Link>
    </li>
  );
}
