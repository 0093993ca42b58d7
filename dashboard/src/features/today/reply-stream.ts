import { http, Refusal } from "@/api/client";
import { eventsOf } from "@/lib/pieces";

/** Sends a message, and passes on each draft of the reply until it is complete. */
export async function ask(message: string, requestId: string, onDraft: (draft: string) => void) {
  const { data } = await http.POST("/v1/chat", {
    body: {
      message,
      request_id: requestId,
      channel: "dashboard",
      stream: true,
      may_be_silent: true,
    },
    parseAs: "stream",
  });
  await readReply(data ?? new ReadableStream(), onDraft);
}

export async function readReply(
  body: ReadableStream<Uint8Array<ArrayBuffer>>,
  onDraft: (draft: string) => void,
): Promise<void> {
  let draft = "";
  for await (const { name, data } of eventsOf(body)) {
    if (name === "reply") return;
    if (name === "error") throw new Refusal(data.detail, 409);
    draft = name === "reset" ? "" : draft + data.text;
    onDraft(draft);
  }
  throw new Refusal("The connection was lost before she had answered. Send it again.", 503);
}
